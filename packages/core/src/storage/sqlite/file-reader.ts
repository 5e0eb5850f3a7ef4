import { existsSync, realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { initFailed } from "../../base/errors.ts";
import { type Job, startJob } from "../jobs.ts";
import type { SqlValue } from "../sql/database.ts";
import { type ChainRequest, readMeta, readPage } from "../sql/scan.ts";
import { Connection } from "./driver.ts";
import { explainFault, noStore } from "./faults.ts";
import { inodeOf, type StoreFile } from "./file-writer.ts";
import { hasSchema, TABLES } from "./schema.ts";

const NO_LIMIT = -1;

/** One snapshot at a time of a store's file, which is never created or changed. Lives in a worker. */
export class FileReader {
  readonly #file: StoreFile;
  #connection: Connection | undefined;
  #state: string | undefined;
  #isUnlocked: boolean = false;
  #job: { json: string; run: (rows: unknown[]) => unknown } | undefined;

  constructor(file: StoreFile) {
    this.#file = file;
  }

  async begin(): Promise<void> {
    const { path } = this.#file;
    try {
      if (!existsSync(path)) throw noStore(path);
      const connection = this.#connect();
      connection.exec("BEGIN");
      if (!(await hasSchema(connection))) throw noStore(path);
      await readMeta({ all: connection.all, tables: TABLES }, `The audit store ${path}`);
    } catch (error) {
      this.close();
      throw explainFault(error, path, "read");
    }
  }

  async all<Result>(text: string, values?: readonly SqlValue[]): Promise<Result[]> {
    try {
      return await (this.#connection as Connection).all(text, values);
    } catch (error) {
      throw explainFault(error, this.#file.path, "read");
    }
  }

  /** The request's own bounds make the page. */
  async mapPage(request: ChainRequest, job: Job): Promise<unknown> {
    const json = JSON.stringify(job);
    if (this.#job?.json !== json) this.#job = { json, run: startJob(job) };
    const view = { all: this.all.bind(this), tables: TABLES };
    return this.#job.run(await readPage(view, { ...request, limit: NO_LIMIT }));
  }

  async end(): Promise<void> {
    this.#connection?.rollBack();
    if (this.#isUnlocked && this.#state !== describe(this.#file.path, false)) {
      throw initFailed(`The audit store ${this.#file.path} changed while it was read. Try again.`, {
        reason: "changed",
      });
    }
  }

  close(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#isUnlocked = false;
  }

  /**
   * A live store has a log and its shared index beside it, and is read under SQLite's locks. Opening any
   * other that way would create those files, or fail in a read-only folder.
   */
  #connect(): Connection {
    const path = realpathSync(this.#file.path);
    const hasLog = existsSync(`${path}-wal`);
    const isLive = hasLog && existsSync(`${path}-shm`);
    const state = describe(path, isLive);
    if (this.#connection && state === this.#state) return this.#connection;
    this.close();
    this.#state = state;
    this.#isUnlocked = !isLive;
    const mode = isLive ? "" : hasLog ? "?vfs=unix-none" : "?immutable=1";
    this.#connection = new Connection(pathToFileURL(path).href + mode, this.#file.resolveFrom, true);
    // Keeps the log's index in memory.
    if (hasLog && !isLive) this.#connection.exec("PRAGMA locking_mode = EXCLUSIVE");
    return this.#connection;
  }
}

/** Changes whenever a connection that was opened before would no longer see the truth. */
function describe(path: string, isLive: boolean): string {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  return isLive ? `live ${file?.ino} ${inodeOf(`${path}-shm`)}` : `still ${file?.ino} ${file?.mtimeNs}`;
}

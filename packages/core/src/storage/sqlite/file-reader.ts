import { existsSync, realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type AuditError, initFailed } from "../../base/errors.ts";
import type { Sql } from "../sql/driver.ts";
import { Connection } from "./connection.ts";
import { SqliteDriver } from "./driver.ts";
import { explainFault, noStore } from "./faults.ts";
import { inodeOf, type StoreFile } from "./file-writer.ts";

const MAX_TRIES = 3;

/** Reads a store's file, which is never created or changed. It blocks, so it lives in a worker. */
export class FileReader extends SqliteDriver {
  readonly #file: StoreFile;
  #connection: Connection | undefined;
  #state: string | undefined;
  #isUnlocked: boolean = false;

  constructor(file: StoreFile) {
    super(file.path);
    this.#file = file;
  }

  /** A store that changed under an unlocked read explains whatever that read gave or threw. */
  override async read<Result>(work: (sql: Sql) => Promise<Result>, timeoutMs?: number): Promise<Result> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const reading = super.read(work, timeoutMs);
      await reading.catch(() => {});
      if (!this.#isUnlocked || this.#state === describe(this.#file.path, false)) return reading;
    }
    throw initFailed(`The audit store ${this.#file.path} changed while it was read. Try again.`, {
      reason: "changed",
    });
  }

  async scrub(): Promise<void> {}

  async close(): Promise<void> {
    this.#disconnect();
  }

  protected explain(error: unknown): AuditError {
    const fault = explainFault(error, this.#file.path, "read");
    if (fault.reason !== "timeout") this.#disconnect();
    return fault;
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  /**
   * A live store has a log and its shared index beside it, and is read under SQLite's locks. Opening any
   * other that way would create those files, or fail in a read-only folder.
   */
  protected connection(): Connection {
    this.#isUnlocked &&= existsSync(this.#file.path);
    if (!existsSync(this.#file.path)) throw noStore(this.#file.path);
    const path = realpathSync(this.#file.path);
    const hasLog = existsSync(`${path}-wal`);
    const isLive = hasLog && existsSync(`${path}-shm`);
    const state = describe(path, isLive);
    if (this.#connection && state === this.#state) return this.#connection;
    this.#disconnect();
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

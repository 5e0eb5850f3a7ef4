import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { type AuditError, initFailed } from "../../base/errors.ts";
import type { Sql } from "../sql/driver.ts";
import { Connection } from "./connection.ts";
import { SqliteDriver } from "./driver.ts";
import { explainFault, noStore } from "./faults.ts";
import { inodeOf, type StoreFile } from "./file-writer.ts";

const MAX_TRIES = 3;

/** The ways to open a store, as the ends of its URL. */
const LOCKED = "";
const FILE_ALONE = "?immutable=1";
const UNLOCKED_LOG = "?vfs=unix-none";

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

  protected connection(): Connection {
    this.#isUnlocked &&= existsSync(this.#file.path);
    if (!existsSync(this.#file.path)) throw noStore(this.#file.path);
    const path = realpathSync(this.#file.path);
    const mode = modeFor(path);
    const state = describe(path, mode === LOCKED);
    if (this.#connection && state === this.#state) return this.#connection;
    this.#disconnect();
    this.#state = state;
    this.#isUnlocked = mode !== LOCKED;
    this.#connection = new Connection(pathToFileURL(path).href + mode, this.#file.resolveFrom, true);
    // Keeps the log's index in memory.
    if (mode === UNLOCKED_LOG) this.#connection.exec("PRAGMA locking_mode = EXCLUSIVE");
    return this.#connection;
  }
}

/** SQLite's locks need a log and its index beside the file: it creates them, or fails in a read-only folder. */
function modeFor(path: string): string {
  const log = statSync(`${path}-wal`, { throwIfNoEntry: false });
  if (log && existsSync(`${path}-shm`)) return LOCKED;
  if (!log?.size) return FILE_ALONE;
  // Closing an unlocked log can delete it and drops this process's locks, so no writer may start beside it.
  return isWritable(dirname(path)) ? LOCKED : UNLOCKED_LOG;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    // Root may write anywhere, and still leaves alone a copy that is marked read-only.
    return (statSync(folder).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Changes whenever a connection that was opened before would no longer see the truth. */
function describe(path: string, isLocked: boolean): string {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (isLocked) return `locked ${file?.ino} ${inodeOf(`${path}-shm`)}`;
  return `unlocked ${file?.ino} ${file?.size} ${file?.mtimeNs}`;
}

import { existsSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type AuditError, writeFailed } from "../../base/errors.ts";
import { createFileOnce, makePrivateFolder } from "../../base/private-files.ts";
import type { StoreMeta, Transaction, WritableDatabase } from "../sql/database.ts";
import { readMeta } from "../sql/scan.ts";
import { Connection } from "./driver.ts";
import { explainFault, noStore } from "./faults.ts";
import { keepSecret } from "./key-file.ts";
import { hasSchema, TABLES } from "./schema.ts";
import { createStore, inTransaction } from "./writes.ts";

export interface StoreFile {
  path: string;
  resolveFrom: string;
}

// A commit writes each page that it touches whole, but smaller pages would waste much room on rows of 1.5 KB.
// secure_delete is on for every write, since any of them may move a row that is erased later.
const PRAGMAS = `
  PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
  PRAGMA secure_delete = ON; PRAGMA cache_size = -4000; PRAGMA wal_autocheckpoint = 2000;
  PRAGMA journal_size_limit = 67108864`;

const FILES = ["", "-wal", "-shm"];
const SCRUB_TIMEOUT_MS = 1000;

export function inodeOf(path: string): bigint | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** The one connection of a process that writes to the file. It blocks, so it lives in a worker. */
export class FileWriter implements WritableDatabase {
  readonly #file: StoreFile;
  readonly #generatedSecret: string | undefined;
  #connection: Connection | undefined;
  /** Of the main file, the log and its index, as this connection opened them. */
  #inodes: (bigint | undefined)[] = [];

  constructor(file: StoreFile, generatedSecret: string | undefined) {
    this.#file = file;
    this.#generatedSecret = generatedSecret;
  }

  async open(fresh: StoreMeta | undefined): Promise<StoreMeta> {
    const { path, resolveFrom } = this.#file;
    try {
      if (this.#isDetached()) this.#abandon();
      if (!existsSync(path)) this.#createFile(fresh);
      this.#connection ??= new Connection(path, resolveFrom);
      const connection = this.#connection;
      this.#inodes = [inodeOf(path)];
      // The format is read before any pragma, which could change a store that we must leave alone.
      const found = (await hasSchema(connection))
        ? await readMeta({ all: connection.all, tables: TABLES }, `The audit store ${path}`)
        : undefined;
      if (!found && !fresh) throw noStore(path);
      connection.exec(PRAGMAS);
      const meta = found ?? (await createStore(connection, fresh as StoreMeta));
      this.#inodes = FILES.map((suffix) => inodeOf(path + suffix));
      return meta;
    } catch (error) {
      throw this.#explain(error, "open");
    }
  }

  async write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const { path } = this.#file;
    try {
      // SQLite would go on committing to a file that has no name any more.
      if (!this.#connection || this.#isDetached()) {
        throw writeFailed(`The audit store ${path} was deleted or replaced while open. It is opened anew.`, {
          reason: "deleted",
        });
      }
      return await inTransaction(this.#connection, work);
    } catch (error) {
      throw this.#explain(error, "write to");
    }
  }

  /** The log still holds pages as they were before an erasure. It can be emptied once no reader uses them. */
  async scrub(): Promise<void> {
    if (this.#connection?.emptyLog(SCRUB_TIMEOUT_MS)) return;
    throw writeFailed(
      `The parts are erased, but another connection keeps their old pages in ${this.#file.path}-wal. ` +
        "Run the erasure again when it has finished.",
      { reason: "locked" },
    );
  }

  /** Leaves the main file whole, so that a copy of it alone is a backup. */
  close(): void {
    try {
      if (this.#inodes.length === FILES.length) this.#connection?.emptyLog(0);
    } finally {
      this.#disconnect();
    }
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#inodes = [];
  }

  #isDetached(): boolean {
    return this.#inodes.some((inode, index) => inodeOf(this.#file.path + FILES[index]) !== inode);
  }

  /** The log of the old file must not be taken for that of whatever file comes in its place. */
  #abandon(): void {
    const { path } = this.#file;
    const [main, ...others] = FILES.map((suffix, index) => ({
      name: path + suffix,
      inode: this.#inodes[index],
    }));
    const stale =
      inodeOf(path) === main?.inode ? [] : others.filter(({ name, inode }) => inodeOf(name) === inode);
    this.close();
    for (const { name } of stale) rmSync(name, { force: true });
  }

  #explain(error: unknown, doing: "open" | "write to"): AuditError {
    const fault = explainFault(error, this.#file.path, doing);
    // A repaired file, or its new permissions, would not be seen through this connection.
    if (fault.reason === "corrupt" || fault.reason === "read_only") this.#disconnect();
    return fault;
  }

  #createFile(fresh: StoreMeta | undefined): void {
    const { path } = this.#file;
    if (!fresh) throw noStore(path);
    makePrivateFolder(dirname(path));
    // The key file is gone too if the whole folder was deleted under a running process.
    if (this.#generatedSecret) keepSecret(path, this.#generatedSecret);
    // Made here for its mode, which SQLite then gives to the files beside it.
    createFileOnce(path, "");
  }
}

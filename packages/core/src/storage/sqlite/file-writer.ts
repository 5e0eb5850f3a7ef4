import { existsSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type AuditError, writeFailed } from "../../base/errors.ts";
import { createFileOnce, makePrivateFolder } from "../../base/private-files.ts";
import type { Transaction } from "../sql/driver.ts";
import { readMeta } from "../sql/meta.ts";
import { Connection } from "./connection.ts";
import { type Doing, SqliteDriver } from "./driver.ts";
import { explainFault, noStore } from "./faults.ts";
import { keepSecret } from "./key-file.ts";
import { hasTable, SQLITE } from "./schema.ts";

export interface StoreFile {
  path: string;
  resolveFrom: string;
}

// A commit writes each page that it touches whole, but smaller pages would waste much room on rows of 700 bytes.
// secure_delete is on for every write, since any of them may move a row that is erased later.
const PRAGMAS = `
  PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
  PRAGMA secure_delete = ON; PRAGMA cache_size = -4000; PRAGMA wal_autocheckpoint = 2000;
  PRAGMA journal_size_limit = 67108864`;

const FILES = ["", "-wal", "-shm"];
const SCRUB_TIMEOUT_MS = 1500;

export function inodeOf(path: string): bigint | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** The one connection of a process that writes to the file. It blocks, so it lives in a worker. */
export class FileWriter extends SqliteDriver {
  readonly #file: StoreFile;
  readonly #generatedSecret: string | undefined;
  #connection: Connection | undefined;
  /** Of the main file, the log and its index, as this connection opened them. */
  #inodes: (bigint | undefined)[] = [];
  /** While this is set, an empty file is a backup that is being copied in. What we wrote there would be overwritten. */
  #corruption: AuditError | undefined;

  constructor(file: StoreFile, generatedSecret: string | undefined) {
    super(file.path);
    this.#file = file;
    this.#generatedSecret = generatedSecret;
  }

  override async connect(fill?: (transaction: Transaction) => Promise<unknown>): Promise<void> {
    const { path, resolveFrom } = this.#file;
    await this.mutex.run(async () => {
      try {
        if (this.#isDetached()) this.#abandon();
        if (!existsSync(path)) this.#createFile(fill !== undefined);
        this.#connection ??= new Connection(path, resolveFrom);
        this.#inodes = [inodeOf(path)];
        // The format is read before any pragma, which could change a store that we must leave alone.
        if (await hasTable(this.#connection, "audit_meta")) await readMeta(this.#connection, SQLITE, path);
        else if (this.#corruption) throw this.#corruption;
        else if (!fill) throw noStore(path);
        this.#connection.exec(PRAGMAS);
      } catch (error) {
        throw this.explain(error, "open");
      }
    });
    await super.connect(fill);
    this.#inodes = FILES.map((suffix) => inodeOf(path + suffix));
  }

  /** The log still holds pages as they were before an erasure. It can be emptied once no reader uses them. */
  scrub(): Promise<void> {
    return this.mutex.run(async () => {
      if (this.#connection?.emptyLog(SCRUB_TIMEOUT_MS)) return;
      throw writeFailed(
        `The parts are erased, but another connection keeps their old pages in ${this.#file.path}-wal. ` +
          "Run the erasure again when it has finished.",
        { reason: "locked" },
      );
    });
  }

  close(): Promise<void> {
    return this.mutex.run(async () => this.#close());
  }

  protected connection(): Connection {
    // SQLite would go on committing to a file that has no name any more.
    if (this.#connection && !this.#isDetached()) return this.#connection;
    throw writeFailed(
      `The audit store ${this.#file.path} was deleted or replaced while open. It is opened anew.`,
      {
        reason: "deleted",
      },
    );
  }

  protected explain(error: unknown, doing: Doing): AuditError {
    const fault = explainFault(error, this.#file.path, doing === "read" ? "write to" : doing);
    if (fault.reason === "corrupt") this.#corruption = fault;
    // A repaired file, or its new permissions, would not be seen through this connection.
    if (fault.reason === "corrupt" || fault.reason === "read_only") this.#disconnect();
    return fault;
  }

  /** Leaves the main file whole, so that a copy of it alone is a backup. */
  #close(): void {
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
    this.#close();
    for (const { name } of stale) rmSync(name, { force: true });
  }

  #createFile(mayCreate: boolean): void {
    const { path } = this.#file;
    if (!mayCreate) throw noStore(path);
    this.#corruption = undefined;
    makePrivateFolder(dirname(path));
    // The key file is gone too if the whole folder was deleted under a running process.
    if (this.#generatedSecret) keepSecret(path, this.#generatedSecret);
    // Made here for its mode, which SQLite then gives to the files beside it.
    createFileOnce(path, "");
  }
}

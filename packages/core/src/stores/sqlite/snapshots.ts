import type { AuditError } from "../../errors.ts";
import type { ReadableDatabase, Snapshot, Sql } from "../sql/database.ts";
import type { StoreFile } from "./file-writer.ts";
import { findDamage, sourceFor, TABLES } from "./schema.ts";
import { Thread } from "./thread.ts";

const MAX_READERS = 3;

export function snapshotOver(sql: Sql): Snapshot {
  return {
    all: sql.all,
    tables: TABLES,
    sourceFor: (lookup) => sourceFor(sql, lookup),
    findDamage: () => findDamage(sql),
  };
}

/** Reads in threads of their own, so that a long scan holds up neither the writer nor the event loop. */
export class ReaderPool implements ReadableDatabase {
  readonly #threads: readonly Thread[];
  readonly #idle: Thread[];
  readonly #waiting: ((thread: Thread) => void)[] = [];

  constructor(file: StoreFile) {
    this.#threads = Array.from({ length: MAX_READERS }, () => new Thread(() => ({ file })));
    this.#idle = [...this.#threads];
  }

  async read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    const thread = this.#idle.pop() ?? (await new Promise<Thread>((resolve) => this.#waiting.push(resolve)));
    try {
      await thread.call("begin");
      return await work(snapshotOver({ all: (text, values) => thread.call("all", text, values) }));
    } finally {
      // A store that changed under an unlocked read explains whatever that read gave or threw.
      await thread
        .call("end")
        .catch((error: AuditError) => (error.reason === "changed" ? Promise.reject(error) : undefined))
        .finally(() => this.#release(thread));
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }

  #release(thread: Thread): void {
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
  }
}

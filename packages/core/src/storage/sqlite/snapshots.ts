import type { AuditError } from "../../base/errors.ts";
import type { ReadableDatabase, Snapshot } from "../sql/database.ts";
import type { StoreFile } from "./file-writer.ts";
import { Thread } from "./thread.ts";
import { snapshotIn } from "./thread-snapshot.ts";

const MAX_READERS = 3;

/** Reads in threads of their own, so that a long scan holds up neither the writer nor the event loop. */
export class ReaderPool implements ReadableDatabase {
  readonly #file: StoreFile;
  readonly #threads: readonly Thread[];
  readonly #idle: Thread[];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  #stopping: Promise<void> | undefined;

  constructor(file: StoreFile) {
    this.#file = file;
    this.#threads = Array.from({ length: MAX_READERS }, () => new Thread(() => ({ file })));
    this.#idle = [...this.#threads];
  }

  async read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    const thread = this.#idle.pop() ?? (await new Promise<Thread>((resolve) => this.#waiting.push(resolve)));
    // It starts only if it is called, and is no part of the pool, so that it keeps no query waiting.
    const helper = new Thread(() => ({ file: this.#file }));
    let isOver = false;
    const startHelper = async (): Promise<Thread> => {
      if (!isOver) await helper.call("begin");
      return isOver ? Promise.reject() : helper;
    };
    try {
      await thread.call("begin");
      return await work(snapshotIn(thread, startHelper));
    } finally {
      isOver = true;
      // Not awaited: a helper may be in a check that SQLite cannot interrupt.
      this.#stopping = Promise.all([this.#stopping, helper.stop()]).then(() => {});
      // A store that changed under an unlocked read explains whatever that read gave or threw.
      await thread
        .call("end")
        .catch((error: AuditError) => (error.reason === "changed" ? Promise.reject(error) : undefined))
        .finally(() => this.#release(thread));
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#stopping, ...this.#threads.map((thread) => thread.stop())]);
  }

  #release(thread: Thread): void {
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
  }
}

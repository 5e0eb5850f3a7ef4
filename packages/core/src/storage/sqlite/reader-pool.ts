import { notAvailable } from "../../base/errors.ts";
import type { StoreReader } from "../../ports/reader.ts";
import type { StoreFile } from "./file-writer.ts";
import { Thread } from "./thread.ts";

const MAX_READERS = 3;

/** Reads in threads of their own, so that a long scan holds up neither the writer nor the event loop. */
export class ReaderPool implements StoreReader {
  readonly meta: StoreReader["meta"] = this.#method("meta");
  readonly chains: StoreReader["chains"] = this.#method("chains");
  readonly query: StoreReader["query"] = this.#method("query");
  readonly scan: StoreReader["scan"] = this.#method("scan");
  readonly hashes: StoreReader["hashes"] = this.#method("hashes");
  readonly countValues: StoreReader["countValues"] = this.#method("countValues");
  readonly activity: StoreReader["activity"] = this.#method("activity");
  readonly timeSpan: StoreReader["timeSpan"] = this.#method("timeSpan");
  readonly executions: StoreReader["executions"] = this.#method("executions");
  readonly incomplete: StoreReader["incomplete"] = this.#method("incomplete");
  readonly state: StoreReader["state"] = this.#method("state");
  readonly findDamage: StoreReader["findDamage"] = this.#method("findDamage");
  readonly #threads: readonly Thread[];
  /** The one that was used last comes first, so that no more threads start than are needed. */
  readonly #idle: Thread[];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  #isClosed: boolean = false;

  constructor(file: StoreFile) {
    this.#threads = Array.from({ length: MAX_READERS }, () => new Thread(() => ({ file })));
    this.#idle = [...this.#threads];
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }

  #method(name: keyof StoreReader): <Result>(...args: unknown[]) => Promise<Result> {
    return async (...args) => {
      const thread =
        this.#idle.pop() ?? (await new Promise<Thread>((resolve) => this.#waiting.push(resolve)));
      try {
        // A read that was asked for ahead must not start a thread again.
        if (this.#isClosed) throw notAvailable("The audit store is closed.", { reason: "closed" });
        return await thread.call(name, ...args);
      } finally {
        const next = this.#waiting.shift();
        if (next) next(thread);
        else this.#idle.push(thread);
      }
    };
  }
}

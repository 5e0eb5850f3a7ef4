import { availableParallelism } from "node:os";
import { Semaphore } from "../../base/semaphore.ts";
import type { StoreReader } from "../../ports/reader.ts";
import type { StoreFile } from "./file-writer.ts";
import { ThreadPool } from "./thread-pool.ts";

const MAX_READERS = 3;

/** Reads in threads of their own, so that a long scan holds up neither the writer nor the event loop. */
export class ReaderPool implements StoreReader {
  readonly meta: StoreReader["meta"] = this.#method("meta");
  readonly chains: StoreReader["chains"] = this.#method("chains");
  readonly query: StoreReader["query"] = this.#method("query");
  readonly scan: StoreReader["scan"] = (...args) => this.#scans.run(() => this.#threads.call("scan", args));
  readonly hashes: StoreReader["hashes"] = this.#method("hashes");
  readonly countValues: StoreReader["countValues"] = this.#method("countValues");
  readonly activity: StoreReader["activity"] = this.#method("activity");
  readonly timeSpan: StoreReader["timeSpan"] = this.#method("timeSpan");
  readonly executions: StoreReader["executions"] = this.#method("executions");
  readonly incomplete: StoreReader["incomplete"] = this.#method("incomplete");
  readonly state: StoreReader["state"] = this.#method("state");
  readonly findDamage: StoreReader["findDamage"] = this.#method("findDamage");
  /** A scan beyond the cores would only fill one more heap. */
  readonly #scans: Semaphore = new Semaphore(Math.max(availableParallelism(), 2));
  readonly #threads: ThreadPool;

  constructor(file: StoreFile) {
    this.#threads = new ThreadPool(MAX_READERS, { file });
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  #method(name: keyof StoreReader): <Result>(...args: unknown[]) => Promise<Result> {
    return (...args) => this.#threads.call(name, args);
  }
}

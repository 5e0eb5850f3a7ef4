import { notAvailable } from "../../base/errors.ts";
import { Semaphore } from "../../base/semaphore.ts";
import type { WorkerSetup } from "./protocol.ts";
import { Thread } from "./thread.ts";

/** Gives each call a thread that has nothing else to do. */
export class ThreadPool {
  readonly #threads: readonly Thread[];
  /** The one that was used last comes first, so that no more threads start than are needed. */
  readonly #idle: Thread[];
  readonly #turns: Semaphore;
  #isClosed: boolean = false;

  constructor(size: number, setup: WorkerSetup) {
    this.#threads = Array.from({ length: size }, () => new Thread(() => setup));
    this.#turns = new Semaphore(size);
    this.#idle = [...this.#threads];
  }

  call<Result>(...call: Parameters<Thread["call"]>): Promise<Result> {
    return this.#turns.run(async () => {
      // A read that was asked for ahead must not start a thread again.
      if (this.#isClosed) throw notAvailable("The audit store is closed.", { reason: "closed" });
      const thread = this.#idle.pop() as Thread;
      return thread.call<Result>(...call).finally(() => this.#idle.push(thread));
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }
}

import { notAvailable } from "../../base/errors.ts";
import type { WorkerSetup } from "./protocol.ts";
import { Thread } from "./thread.ts";

/** Gives each call a thread that has nothing else to do. */
export class ThreadPool {
  readonly #threads: readonly Thread[];
  /** The one that was used last comes first, so that no more threads start than are needed. */
  readonly #idle: Thread[];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  #isClosed: boolean = false;

  constructor(size: number, setup: WorkerSetup) {
    this.#threads = Array.from({ length: size }, () => new Thread(() => setup));
    this.#idle = [...this.#threads];
  }

  async call<Result>(method: string, ...args: unknown[]): Promise<Result> {
    const thread = this.#idle.pop() ?? (await new Promise<Thread>((resolve) => this.#waiting.push(resolve)));
    try {
      // A read that was asked for ahead must not start a thread again.
      if (this.#isClosed) throw notAvailable("The audit store is closed.", { reason: "closed" });
      return await thread.call(method, ...args);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thread);
      else this.#idle.push(thread);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }
}

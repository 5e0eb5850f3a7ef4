import { AsyncLocalStorage, executionAsyncResource } from "node:async_hooks";

const storage = new AsyncLocalStorage<HandlerTrace>();
let active = 0;

/** Whether the code that is running is the callback of a `setTimeout`, or of a socket's timeout. */
export function isInTimer(): boolean {
  const resource: { constructor?: { name: string }; _repeat?: unknown } = executionAsyncResource();
  return resource.constructor?.name === "Timeout" && !resource._repeat;
}

/** Marks the async context of a handler that is about to run, so that its own code can be told from a timer's. */
export class HandlerTrace {
  /** That of an earlier request, which stays with their connection. */
  #inherited: HandlerTrace | undefined = storage.getStore();

  constructor() {
    active++;
    storage.enterWith(this);
  }

  get isCurrent(): boolean {
    return storage.getStore() === this;
  }

  /** Whether a timer is running that was set before this handler began, and by no other gated handler. */
  get isInEarlierTimer(): boolean {
    const current = storage.getStore();
    return (current === undefined || current === this.#inherited) && isInTimer();
  }

  /** Call it once. Before Node 24, a storage that is enabled slows every promise of the process. */
  end(): void {
    this.#inherited = undefined;
    if (--active === 0) storage.disable();
  }
}

import { AsyncLocalStorage } from "node:async_hooks";

const storage = new AsyncLocalStorage<HandlerTrace>();
let active = 0;

/** Marks the async context of a handler that is about to run, so that its own code can be told from a timer's. */
export class HandlerTrace {
  constructor() {
    active++;
    storage.enterWith(this);
  }

  get isCurrent(): boolean {
    return storage.getStore() === this;
  }

  /** Call it once. Before Node 24, a storage that is enabled slows every promise of the process. */
  end(): void {
    if (--active === 0) storage.disable();
  }
}

import { setImmediate } from "node:timers";
import { isWorkerd } from "../base/runtime.ts";

export interface EndedRequest {
  /** Writes its record. Never throws, and does nothing the second time. */
  conclude(): void;
}

/**
 * Requests that ended in this turn of the event loop. Their records are written together at its end: in
 * one loop the code stays in the processor's caches, which it does not between requests. That loop
 * has the async context of the first of them, so it must run none of the app's functions.
 */
export class EndedRequests {
  /** Not on workerd, where nothing that one request schedules may do another's work. */
  readonly #mayWait: boolean = !isWorkerd();
  #requests: EndedRequest[] = [];

  add(request: EndedRequest): void {
    if (!this.#mayWait) request.conclude();
    else if (this.#requests.push(request) === 1) setImmediate(this.conclude);
  }

  readonly conclude = (): void => {
    const requests = this.#requests;
    this.#requests = [];
    for (const request of requests) request.conclude();
  };
}

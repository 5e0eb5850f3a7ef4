/** A request that is to be recorded and has not been. */
export interface OpenRequest {
  /** Where `OpenRequests` keeps it, or -1. */
  slot: number;
  /** The process or the service is ending: store its record now, as aborted. */
  abandon(): void;
}

/**
 * Not a `Set`: under churn its discarded tables keep every request alive through the young generation,
 * and each scavenge must copy them all.
 */
export class OpenRequests {
  readonly #requests: OpenRequest[] = [];

  get size(): number {
    return this.#requests.length;
  }

  add(request: OpenRequest): void {
    if (request.slot < 0) request.slot = this.#requests.push(request) - 1;
  }

  delete(request: OpenRequest): void {
    if (request.slot < 0) return;
    const last = this.#requests.pop() as OpenRequest;
    if (last !== request) {
      last.slot = request.slot;
      this.#requests[last.slot] = last;
    }
    request.slot = -1;
  }

  abandonAll(): void {
    for (const request of [...this.#requests]) request.abandon();
  }
}

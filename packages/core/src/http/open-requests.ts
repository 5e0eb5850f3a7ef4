import { setImmediate } from "node:timers";
import { isWorkerd } from "../base/runtime.ts";

/** A request that is to be recorded and has not been. */
export interface OpenRequest {
  /** Where `OpenRequests` keeps it, or -1. */
  slot: number;
  /** The process or the service is ending: store its record now, with what is known. */
  abandon(): void;
}

export interface EndedRequest {
  /** Writes its record. Never throws, and does nothing the second time. */
  record(): void;
}

/** The requests of one service whose records are still to be written. */
export class OpenRequests {
  /** Not a `Set`: under churn its discarded tables keep requests alive, and the collector must copy them. */
  readonly #open: OpenRequest[] = [];
  #ended: EndedRequest[] = [];
  /** Not on workerd, where nothing that one request schedules may do another's work. */
  readonly #mayBatch: boolean = !isWorkerd();
  readonly #afterRecording: () => void;

  /** `afterRecording` is called after each batch of records, in the same turn. */
  constructor(afterRecording: () => void = () => {}) {
    this.#afterRecording = afterRecording;
  }

  get size(): number {
    return this.#open.length;
  }

  add(request: OpenRequest): void {
    if (request.slot < 0) request.slot = this.#open.push(request) - 1;
  }

  delete(request: OpenRequest): void {
    if (request.slot < 0) return;
    const last = this.#open.pop() as OpenRequest;
    if (last !== request) {
      last.slot = request.slot;
      this.#open[last.slot] = last;
    }
    request.slot = -1;
  }

  /**
   * Records are written together at the end of the event loop's turn, which keeps the code in the processor's
   * caches. That loop has the async context of its first request, so it must run none of the app's functions.
   */
  recordSoon(request: EndedRequest): void {
    if (!this.#mayBatch) request.record();
    else if (this.#ended.push(request) === 1) setImmediate(this.recordEnded);
  }

  readonly recordEnded = (): void => {
    const ended = this.#ended;
    this.#ended = [];
    for (const request of ended) request.record();
    if (ended.length > 0) this.#afterRecording();
  };

  abandonAll(): void {
    for (const request of [...this.#open]) request.abandon();
  }
}

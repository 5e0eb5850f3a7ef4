import { setTimeout as sleep } from "node:timers/promises";
import type { AuditError } from "../base/errors.ts";
import { ATTEMPT_TIMEOUT_MS } from "./attempt.ts";
import { STALLED_AFTER_MS } from "./waiters.ts";

const POLL_MS = 15;
/** A turn that lasts longer than any attempt can was cancelled with its request. */
const TURN_MS = ATTEMPT_TIMEOUT_MS + 1000;

/**
 * Paces delivery on workerd, where a timer or a `fetch` belongs to one request and dies with it. Nothing runs
 * in the background: each caller waits on a timer of its own, and they take turns to send for all.
 */
export class WorkerdScheduler {
  readonly #send: () => Promise<number>;
  readonly #stalledError: () => AuditError;
  #nextTurnAt: number = 0;

  /** `send` makes one attempt, and gives the milliseconds to wait before the next. */
  constructor(send: () => Promise<number>, stalledError: () => AuditError) {
    this.#send = send;
    this.#stalledError = stalledError;
  }

  /** Never settles during the caller's own turn, so that its request outlives the attempt. */
  async until(isOver: () => boolean): Promise<void> {
    const deadline = Date.now() + STALLED_AFTER_MS;
    while (!isOver()) {
      if (Date.now() > deadline) throw this.#stalledError();
      await sleep(POLL_MS);
      if (isOver() || Date.now() < this.#nextTurnAt) continue;
      this.#nextTurnAt = Date.now() + TURN_MS;
      const pauseMs = await this.#send();
      this.#nextTurnAt = Date.now() + pauseMs;
    }
  }
}

// Imported, so that an app's tests can flush while they fake the global timers.
import { setImmediate } from "node:timers";
import { AuditError, notAvailable, writeFailed } from "../base/errors.ts";
import { LazyPromise } from "../base/lazy-promise.ts";
import { isWorkerd } from "../base/runtime.ts";
import type { Batch, Committed, Step } from "../ports/store.ts";
import type { Draft } from "../record/draft.ts";
import type { StepAnswer } from "../record/execution.ts";
import { Attempt } from "./attempt.ts";
import { Backlog, type BacklogSettings, type Parcel } from "./backlog.ts";
import type { Destination } from "./destination.ts";
import { Relay } from "./relay.ts";
import { StepQueue, type StepRequest } from "./step-queue.ts";
import { type Patience, Waiters } from "./waiters.ts";

/** How long a record waits for others to share its commit. */
const GATHER_MS = 15;
/** The same for a file of the spool. */
const SPILL_MS = 250;
const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 2000;

const QUEUE_FULL = LazyPromise.rejected(() =>
  writeFailed("The audit queue is full.", { reason: "queue_full" }),
);

export interface DeliverySettings extends BacklogSettings {
  destination: Destination;
  stepTimeoutMs: number;
  onCommitted(committed: Committed): void;
  onFailed(error: AuditError): void;
}

/** What delivery could not store when it had to stop. */
export interface Undelivered {
  /** On disk, for the next process to replay. */
  spooled: number;
  /** Held only in memory, and not acknowledged. */
  lost: number;
}

export function closedError(): AuditError {
  return notAvailable("The audit service is closed.", { reason: "closed" });
}

/**
 * Takes records and execution steps to their destination. One commit is under way at a time, and all that
 * arrives meanwhile shares the next. Nothing here throws, and no timer keeps a process alive to retry.
 */
export class Delivery {
  readonly backlog: Backlog;
  /** Why the last attempt failed, until one succeeds. */
  failure: AuditError | undefined;
  readonly #settings: DeliverySettings;
  readonly #steps: StepQueue;
  readonly #stalledError = (): AuditError =>
    this.failure ?? writeFailed("The audit store is not answering.", { reason: "timeout" });
  readonly #waiters: Waiters = new Waiters(this.#stalledError);
  readonly #relay: Relay | undefined = isWorkerd()
    ? new Relay(() => this.#takeTurn(), this.#stalledError)
    : undefined;
  /** The records of a parcel share one. */
  #latest: { serial: number; receipt: LazyPromise } | undefined;
  #attempt: Attempt | undefined;
  #isDue: boolean = false;
  #isStopped: boolean = false;
  #backoffMs: number = 0;
  #gatherTimer: NodeJS.Timeout | undefined;
  #backoffTimer: NodeJS.Timeout | undefined;
  #spillTimer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  constructor(settings: DeliverySettings) {
    this.#settings = settings;
    this.#steps = new StepQueue(settings.stepTimeoutMs);
    this.backlog = new Backlog(settings);
  }

  get isIdle(): boolean {
    return this.backlog.isEmpty && this.#steps.size === 0;
  }

  add(draft: Draft): Promise<void> {
    if (this.#settings.spool) this.#planSpill();
    const serial = this.backlog.add(draft);
    if (serial === undefined) return QUEUE_FULL;
    this.#gatherTimer ??= setTimeout(this.#onGathered, GATHER_MS);
    return this.#latest?.serial === serial ? this.#latest.receipt : this.#newReceipt(serial);
  }

  submit(request: StepRequest): Promise<StepAnswer> {
    if (this.#isStopped) return Promise.resolve("unavailable");
    const answer = this.#steps.add(request);
    // Not at once: a step can come while the answer to the last commit is still being handled.
    if (!this.#attempt && this.#steps.isHalfOfCrowd) queueMicrotask(() => this.#send());
    this.#sendSoon();
    return answer;
  }

  /** Sends what there is, without gathering more or waiting out a backoff. */
  hurry(): void {
    this.#endBackoff();
    this.#isDue = true;
    this.#sendSoon();
  }

  /** Resolves when all that came before is stored. */
  async flush(patience: Patience = "patient"): Promise<void> {
    // Every commit carries all waiting steps, so a parcel that is not sent yet stands for them.
    if (this.#steps.size > 0) this.backlog.openParcel();
    await this.#waitFor(this.backlog.lastSerial, patience);
    await this.#waitFor(this.backlog.gapSerial, patience);
  }

  /** Ends delivery. With `blocking`, for a process that is ending, it first stores what it can at once. */
  stop(blocking: boolean): Undelivered {
    const { backlog } = this;
    this.#isStopped = true;
    for (const timer of [this.#gatherTimer, this.#backoffTimer, this.#spillTimer]) clearTimeout(timer);
    this.#attempt?.abort(closedError());
    this.#waiters.rejectAll(closedError());
    backlog.recordGap();
    const steps = this.#steps.abandon();
    // Records must not overtake those in the spool: a write-only sink would get its chain out of order.
    if (blocking && backlog.spooled === 0) this.#commitNow(steps);
    const lost = backlog.giveUp();
    this.#settings.spool?.release();
    return { spooled: backlog.spooled, lost };
  }

  #commitNow(steps: Step[]): void {
    const { destination } = this.#settings;
    const parcels = this.backlog.inMemoryOnly();
    const batches: Batch[] = parcels.map(({ drafts, resent }) => ({ drafts, resent, steps: [] }));
    if (steps.length > 0) batches.unshift({ drafts: [], resent: false, steps });
    try {
      if (destination.commitNow?.(batches)) for (const parcel of parcels) this.backlog.remove(parcel);
    } catch {
      // The records stay in the backlog, and are spooled or counted as lost.
    }
  }

  #newReceipt(serial: number): LazyPromise {
    this.#latest = { serial, receipt: new LazyPromise(() => this.#waitFor(serial, "patient")) };
    return this.#latest.receipt;
  }

  #waitFor(serial: number, patience: Patience): Promise<void> {
    if (this.#waiters.isStored(serial)) return Promise.resolve();
    if (this.#isStopped) return Promise.reject(closedError());
    if (patience === "hasty" && this.failure) return Promise.reject(this.failure);
    if (this.#relay) {
      const isOver = (): boolean => this.#waiters.isStored(serial) || this.#isStopped;
      return this.#relay.until(isOver).then(() => this.#waitFor(serial, patience));
    }
    this.#sendSoon();
    return this.#waiters.wait(serial, patience);
  }

  readonly #onGathered = (): void => {
    this.#gatherTimer = undefined;
    this.#isDue = true;
    this.#send();
  };

  #sendSoon(): void {
    this.#immediate ??= setImmediate(this.#onImmediate);
  }

  readonly #onImmediate = (): void => {
    this.#immediate = undefined;
    this.#send();
  };

  #send(): void {
    if (this.#attempt || this.#isStopped || this.#relay) return;
    const mayRetry = !this.#backoffTimer;
    const isDue = this.#isDue || this.#waiters.any || this.backlog.hasClosedParcel;
    const parcel = mayRetry && isDue ? this.backlog.oldest() : undefined;
    if (!parcel && !this.#steps.hasNew && !(mayRetry && this.#steps.size > 0)) return;
    if (parcel && !this.backlog.hasOpenParcel) {
      this.#isDue = false;
      clearTimeout(this.#gatherTimer);
      this.#gatherTimer = undefined;
    }
    // A long replay to a sink that answers at once must leave the event loop its turns.
    this.#begin(parcel, () => (parcel?.segment ? this.#sendSoon() : this.#send()));
  }

  async #takeTurn(): Promise<number> {
    // An attempt that is still under way was cancelled with its request.
    this.#attempt?.end(this.#stalledError());
    this.#endBackoff();
    await new Promise<void>((resolve) => this.#begin(this.backlog.oldest(), resolve));
    return this.#backoffMs;
  }

  #begin(parcel: Parcel | undefined, onEnd: () => void): void {
    const attempt = new Attempt((result) => {
      this.#attempt = undefined;
      if (this.#isStopped) return onEnd();
      if (result instanceof AuditError) this.#onFailed(result);
      else this.#onCommitted(result, parcel);
      onEnd();
    });
    this.#attempt = attempt;
    attempt.run(() => this.#settings.destination.commit(this.#batchOf(parcel), attempt));
  }

  #batchOf(parcel: Parcel | undefined): Batch {
    const steps = this.#steps.take();
    if (!parcel) return { drafts: [], resent: false, steps };
    const { resent, segment } = parcel;
    const drafts = this.backlog.load(parcel);
    parcel.resent = true;
    // Before the sink sees them, so that after a crash the next process offers the very same records.
    if (segment && this.#settings.destination.prepare?.(drafts))
      this.#settings.spool?.rewrite(segment, drafts);
    return { drafts, resent, steps };
  }

  #onCommitted(committed: Committed, parcel: Parcel | undefined): void {
    this.failure = undefined;
    this.#backoffMs = 0;
    this.#endBackoff();
    this.#steps.answer(committed.answers);
    if (parcel) {
      this.backlog.remove(parcel);
      if (this.backlog.recordGap()) this.#isDue = true;
      this.#waiters.stored(parcel.serial);
    }
    this.#settings.onCommitted(committed);
  }

  #onFailed(error: AuditError): void {
    this.failure = error;
    this.#steps.fail();
    this.#waiters.failed(error);
    if (!this.#backoffTimer) {
      this.#backoffMs = Math.min(this.#backoffMs * 2 || FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
      this.#backoffTimer = setTimeout(() => this.hurry(), this.#backoffMs).unref();
      if (this.#settings.spool) this.backlog.spill();
    }
    this.#settings.onFailed(error);
  }

  #endBackoff(): void {
    clearTimeout(this.#backoffTimer);
    this.#backoffTimer = undefined;
  }

  /** A sink that hangs or lags fills the queue before any attempt has failed. */
  #planSpill(): void {
    if (this.backlog.shouldSpill) this.backlog.spill();
    if (!this.failure) return;
    this.#spillTimer ??= setTimeout(() => {
      this.#spillTimer = undefined;
      if (this.failure) this.backlog.spill();
    }, SPILL_MS).unref();
  }
}

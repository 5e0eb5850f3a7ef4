import { AuditError, notAvailable, writeFailed } from "../errors.ts";
import type { Draft } from "../record/draft.ts";
import type { Batch, Committed, StepAnswer } from "../stores/store.ts";
import { attemptCommit } from "./attempt.ts";
import { Backlog, type BacklogSettings, type Parcel } from "./backlog.ts";
import type { Destination } from "./destination.ts";
import { Receipt } from "./receipt.ts";
import { StepQueue, type StepRequest } from "./step-queue.ts";
import { type Patience, Waiters } from "./waiters.ts";

/** How long a record waits for others to share its commit. */
const GATHER_MS = 15;
/** The same for a file of the spool. */
const SPILL_MS = 250;
const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 2000;

export interface DeliverySettings extends BacklogSettings {
  destination: Destination;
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

/**
 * Takes records and execution steps to their destination. One commit is under way at a time, and all that
 * arrives meanwhile shares the next. Nothing here throws, and no timer keeps a process alive to retry.
 */
export class Delivery {
  readonly backlog: Backlog;
  /** Why the last attempt failed, until one succeeds. */
  failure: AuditError | undefined;
  readonly #settings: DeliverySettings;
  readonly #steps: StepQueue = new StepQueue();
  readonly #waiters: Waiters = new Waiters(
    () => this.failure ?? writeFailed("The audit store is not answering."),
  );
  #attempt: AbortController | undefined;
  #isDue: boolean = false;
  #isStopped: boolean = false;
  #backoffMs: number = 0;
  #gatherTimer: NodeJS.Timeout | undefined;
  #backoffTimer: NodeJS.Timeout | undefined;
  #spillTimer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  constructor(settings: DeliverySettings) {
    this.#settings = settings;
    this.backlog = new Backlog(settings);
  }

  get isIdle(): boolean {
    return this.backlog.isEmpty && this.#steps.size === 0;
  }

  add(draft: Draft): Promise<void> {
    if (this.#settings.spool) this.#planSpill();
    const serial = this.backlog.add(draft);
    if (serial === undefined) {
      return new Receipt(() =>
        Promise.reject(writeFailed("The audit queue is full.", { reason: "queue_full" })),
      );
    }
    this.#gatherTimer ??= setTimeout(() => {
      this.#gatherTimer = undefined;
      this.#isDue = true;
      this.#send();
    }, GATHER_MS);
    return new Receipt(() => this.#waitFor(serial, "patient"));
  }

  submit(request: StepRequest): Promise<StepAnswer> {
    if (this.#isStopped) return Promise.resolve("unavailable");
    this.#sendSoon();
    return this.#steps.add(request);
  }

  /** Sends what there is without gathering more. */
  hurry(): void {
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
    const closed = notAvailable("The audit service closed before the record was stored.", {
      reason: "closed",
    });
    this.#attempt?.abort(closed);
    this.#waiters.rejectAll(closed);
    backlog.recordGap();
    const steps = this.#steps.abandon();
    if (blocking) this.#commitNow(backlog.inMemoryOnly(), steps);
    backlog.keepAttempted();
    backlog.spill(true);
    this.#settings.spool?.release();
    return { spooled: backlog.spooled, lost: backlog.records };
  }

  #commitNow(parcels: Parcel[], steps: Batch["steps"]): void {
    const batches: Batch[] = parcels.map(({ drafts, resent }) => ({ drafts, resent, steps: [] }));
    if (steps.length > 0) batches.unshift({ drafts: [], resent: false, steps });
    try {
      if (this.#settings.destination.commitNow?.(batches))
        for (const parcel of parcels) this.backlog.remove(parcel);
    } catch {
      // The records stay in the backlog, and are spooled or counted as lost.
    }
  }

  #waitFor(serial: number, patience: Patience): Promise<void> {
    if (this.#isStopped && !this.#waiters.isStored(serial)) {
      return Promise.reject(notAvailable("The audit service is closed.", { reason: "closed" }));
    }
    if (patience === "hasty" && this.failure) return Promise.reject(this.failure);
    const wait = this.#waiters.wait(serial, patience);
    if (this.#waiters.any) this.hurry();
    return wait;
  }

  #sendSoon(): void {
    this.#immediate ??= setImmediate(() => {
      this.#immediate = undefined;
      this.#send();
    });
  }

  #send(): void {
    if (this.#attempt || this.#isStopped) return;
    const mayRetry = !this.#backoffTimer;
    const isDue = this.#isDue || this.#waiters.any || this.backlog.hasClosedParcel;
    const parcel = mayRetry && isDue ? this.backlog.oldest() : undefined;
    if (!parcel && !this.#steps.hasNew && !(mayRetry && this.#steps.size > 0)) return;
    if (parcel && !this.backlog.hasOpenParcel) {
      this.#isDue = false;
      clearTimeout(this.#gatherTimer);
      this.#gatherTimer = undefined;
    }
    const batch = {
      drafts: parcel?.drafts ?? [],
      resent: parcel?.resent ?? false,
      steps: this.#steps.take(),
    };
    if (parcel) parcel.resent = true;
    this.#attempt = new AbortController();
    attemptCommit(this.#settings.destination, batch, this.#attempt).then((result) => {
      this.#attempt = undefined;
      if (this.#isStopped) return;
      if (result instanceof AuditError) this.#onFailed(result);
      else this.#onCommitted(result, parcel);
      this.#send();
    });
  }

  #onCommitted(committed: Committed, parcel: Parcel | undefined): void {
    this.failure = undefined;
    this.#backoffMs = 0;
    clearTimeout(this.#backoffTimer);
    this.#backoffTimer = undefined;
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
    this.#backoffMs = Math.min(this.#backoffMs * 2 || FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
    this.#backoffTimer ??= setTimeout(() => {
      this.#backoffTimer = undefined;
      this.#send();
    }, this.#backoffMs).unref();
    if (this.#settings.spool) {
      this.backlog.keepAttempted();
      this.backlog.spill();
    }
    this.#settings.onFailed(error);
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

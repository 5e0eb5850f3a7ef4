// Imported, so that an app's tests can flush while they fake the global timers.
import { setImmediate } from "node:timers";
import { isMainThread } from "node:worker_threads";
import { AuditError, notAvailable, writeFailed } from "../base/errors.ts";
import { LazyPromise } from "../base/lazy-promise.ts";
import { Backoff } from "../base/retry.ts";
import { isWorkerd } from "../base/runtime.ts";
import type { Batch, Committed, Step } from "../ports/store.ts";
import type { Draft } from "../record/draft.ts";
import type { StepAnswer } from "../record/execution.ts";
import { Attempt } from "./attempt.ts";
import { Backlog, type BacklogSettings, type PendingBatch } from "./backlog.ts";
import { type Offer, Offers, undeliveredOf } from "./offers.ts";
import { StepQueue, type StepRequest } from "./step-queue.ts";
import { TurnEnd } from "./turn-end.ts";
import { UNTIL_STORED, Waiters, type WaitOptions } from "./waiters.ts";
import { WorkerdScheduler } from "./workerd-scheduler.ts";

/** How long a record waits for others to share its commit. One that is in the journal can afford longer. */
const GATHER_MS = { journaled: 200, inMemory: 15 };
const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 2000;
/** How many batches an ending process holds in memory at once. */
const BATCHES_AT_EXIT = 16;

const QUEUE_FULL = LazyPromise.rejected(() =>
  writeFailed("The audit queue is full.", { reason: "queue_full" }),
);

export interface DeliverySettings extends BacklogSettings {
  stepTimeoutMs: number;
  onCommitted(committed: Committed): void;
  onAttemptFailed(): void;
  /** Not for the attempts that only narrow down a refused record. */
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
  readonly #scheduler: WorkerdScheduler | undefined = isWorkerd()
    ? new WorkerdScheduler(() => this.#takeTurn(), this.#stalledError)
    : undefined;
  readonly #offers: Offers;
  readonly #backoff: Backoff = new Backoff(FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
  readonly #turnEnd: TurnEnd = new TurnEnd(
    () => this.writeJournal(),
    () => this.#send(),
  );
  #attempt: Attempt | undefined;
  #isDue: boolean = false;
  #isStopped: boolean = false;
  #pauseMs: number = 0;
  #gatherTimer: NodeJS.Timeout | undefined;
  #backoffTimer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  constructor(settings: DeliverySettings) {
    this.#settings = settings;
    this.#steps = new StepQueue(settings.stepTimeoutMs);
    this.backlog = new Backlog(settings);
    this.#offers = new Offers(this.backlog);
  }

  get isIdle(): boolean {
    return this.backlog.batches.length === 0 && this.#steps.size === 0;
  }

  add(draft: Draft): Promise<void> {
    const batch = this.backlog.add(draft);
    const index = (batch?.drafts.length ?? 0) - 1;
    // A worker thread can be terminated in the middle of a turn, and no hook runs in it then.
    if (!isMainThread) this.writeJournal();
    else if (this.#settings.spool) this.#turnEnd.request();
    if (!batch) return QUEUE_FULL;
    this.#gatherTimer ??= setTimeout(
      this.#onGathered,
      GATHER_MS[this.#settings.spool ? "journaled" : "inMemory"],
    );
    return new LazyPromise(() => this.#confirm(batch, index));
  }

  /** Done at the end of each turn of the event loop. Call it for records that are made after that. */
  writeJournal(): void {
    this.backlog.writeJournal();
  }

  /** Takes over the journals that other processes have left for this destination. */
  adopt(): void {
    if (this.backlog.adopt()) this.hurry();
  }

  submit(request: StepRequest): Promise<StepAnswer> {
    if (this.#isStopped) return Promise.resolve("unavailable");
    const answer = this.#steps.add(request);
    // Not at once: a step can come while the answer to the last commit is still being handled.
    if (!this.#attempt && this.#steps.isHalfOfGroup) queueMicrotask(() => this.#send());
    this.#sendSoon();
    return answer;
  }

  /** Sends what there is, without gathering more or waiting out a backoff. */
  hurry(): void {
    this.#endBackoff();
    this.#isDue = true;
    this.#sendSoon();
  }

  /** Resolves when all that came before is stored, or is known never to be. */
  async flush(options: WaitOptions = UNTIL_STORED): Promise<void> {
    // Every commit carries all waiting steps, so they are stored once a batch that is still to be sent is.
    if (this.#steps.size > 0) this.backlog.openBatch();
    await this.#waitFor(this.backlog.lastSerial, options);
    await this.#waitFor(this.backlog.lateSerial, options);
  }

  /** Ends delivery. With `blocking`, for a process that is ending, it first stores what it can at once. */
  stop(blocking: boolean): Undelivered {
    const { backlog } = this;
    // Records must not overtake those left by an earlier call: a sink would get its chain out of order.
    const mayCommit = blocking && !(this.#isStopped && backlog.spooled > 0);
    this.#isStopped = true;
    for (const timer of [this.#gatherTimer, this.#backoffTimer]) clearTimeout(timer);
    this.#attempt?.abort(closedError());
    this.#waiters.rejectAll(closedError());
    backlog.recordGap();
    backlog.writeJournal();
    const steps = this.#steps.abandon();
    if (mayCommit) this.#commitNow(steps);
    const lost = backlog.release();
    return { spooled: backlog.spooled, lost };
  }

  #commitNow(steps: Step[]): void {
    const { backlog } = this;
    const { commitNow } = this.#settings.destination;
    try {
      while (commitNow && steps.length + backlog.batches.length > 0) {
        const pending = backlog.batches.slice(0, BATCHES_AT_EXIT);
        const batches = pending.map((batch): Batch => {
          backlog.load(batch);
          return { drafts: undeliveredOf(batch), resent: batch.resent, steps: [] };
        });
        if (steps.length > 0) batches.unshift({ drafts: [], resent: false, steps: steps.splice(0) });
        if (!commitNow(batches)) return;
        for (const batch of pending) backlog.remove(batch);
      }
    } catch {
      // The records stay in the journal, or are counted as lost.
    }
  }

  async #confirm(batch: PendingBatch, index: number): Promise<void> {
    await this.#waitFor(batch.serial, UNTIL_STORED);
    const error = batch.errors?.get("all") ?? batch.errors?.get(index);
    if (error) throw error;
  }

  #waitFor(serial: number, options: WaitOptions): Promise<void> {
    if (this.#waiters.isStored(serial)) return Promise.resolve();
    if (this.#isStopped) return Promise.reject(closedError());
    if (!options.retry && this.failure) return Promise.reject(this.failure);
    if (this.#scheduler) {
      const isOver = (): boolean => this.#waiters.isStored(serial) || this.#isStopped;
      return this.#scheduler.until(isOver).then(() => this.#waitFor(serial, options));
    }
    this.#sendSoon();
    return this.#waiters.wait(serial, options);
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
    this.writeJournal();
    this.#send();
  };

  #send(): void {
    if (this.#attempt || this.#isStopped || this.#scheduler) return;
    const { backlog } = this;
    const mayRetry = !this.#backoffTimer;
    const isDue = this.#isDue || this.#waiters.any || backlog.hasClosedBatch;
    const batch = mayRetry && isDue ? backlog.batches[0] : undefined;
    if (!batch && !this.#steps.hasNew && !(mayRetry && this.#steps.size > 0)) return;
    // A long replay to a sink that answers at once must leave the event loop its turns.
    const isReplay = batch?.file && batch.drafts.length === 0;
    this.#begin(batch, () => (isReplay ? this.#sendSoon() : this.#send()));
    if (batch && !backlog.hasOpenBatch) {
      this.#isDue = false;
      clearTimeout(this.#gatherTimer);
      this.#gatherTimer = undefined;
    }
  }

  async #takeTurn(): Promise<number> {
    // An attempt that is still under way was cancelled with its request.
    this.#attempt?.end(this.#stalledError());
    this.#endBackoff();
    await new Promise<void>((resolve) => this.#begin(this.backlog.batches[0], resolve));
    return this.#pauseMs;
  }

  #begin(batch: PendingBatch | undefined, onEnd: () => void): void {
    let offer: Offer | undefined;
    const attempt = new Attempt((result) => {
      this.#attempt = undefined;
      if (this.#isStopped) return onEnd();
      if (result instanceof AuditError) this.#onFailed(result, offer);
      else this.#onCommitted(result, offer);
      this.#removeDelivered();
      onEnd();
    });
    this.#attempt = attempt;
    attempt.run(() => {
      const steps = this.#steps.take();
      offer = batch && this.#offers.next(batch);
      const resent = offer !== undefined && (offer.batch?.resent ?? true);
      if (offer?.batch) offer.batch.resent = true;
      return this.#settings.destination.commit({ drafts: offer?.drafts ?? [], resent, steps }, attempt);
    });
  }

  #onCommitted(committed: Committed, offer: Offer | undefined): void {
    this.failure = undefined;
    this.#backoff.reset();
    this.#endBackoff();
    this.#steps.answer(committed.answers);
    if (offer) {
      this.#offers.accepted(offer);
      this.#waiters.stored((this.backlog.batches[0] as PendingBatch).serial - 1);
    }
    if (this.#settings.spool?.identify(committed.store_id)) this.adopt();
    this.#settings.onCommitted(committed);
  }

  #onFailed(error: AuditError, offer: Offer | undefined): void {
    this.#steps.fail();
    this.#settings.onAttemptFailed();
    if (offer && this.#offers.failed(offer, error)) return;
    this.failure = error;
    this.#waiters.failed(error);
    if (!this.#backoffTimer) {
      this.#pauseMs = this.#backoff.next();
      this.#backoffTimer = setTimeout(() => this.hurry(), this.#pauseMs).unref();
    }
    this.#settings.onFailed(error);
  }

  #removeDelivered(): void {
    const { backlog } = this;
    for (let batch = backlog.batches[0]; batch?.left?.length === 0; batch = backlog.batches[0]) {
      backlog.remove(batch);
      backlog.recordGap();
      this.#waiters.stored(batch.serial);
    }
    if (!this.#waiters.isStored(backlog.lateSerial)) this.#isDue = true;
    if (!this.#immediate) backlog.writeJournal();
  }

  #endBackoff(): void {
    clearTimeout(this.#backoffTimer);
    this.#backoffTimer = undefined;
    this.#pauseMs = 0;
  }
}

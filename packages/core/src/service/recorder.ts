import { randomUUID } from "node:crypto";
import { withDeadline } from "../base/clock.ts";
import { messageOf, writeFailed } from "../base/errors.ts";
import { LazyPromise } from "../base/lazy-promise.ts";
import { hasLocalDisk } from "../base/runtime.ts";
import type { Warnings } from "../base/warnings.ts";
import { closedError, Delivery, type Undelivered } from "../delivery/delivery.ts";
import { SCAN_INTERVAL_MS } from "../delivery/journal/spool.ts";
import { watchProcessEnd } from "../delivery/process-end.ts";
import type { WaitOptions } from "../delivery/waiters.ts";
import { Instruments } from "../metrics/instruments.ts";
import { type Draft, systemDraft } from "../record/draft.ts";
import { createRedactor, type Redactor } from "../redaction/redactor.ts";
import { type Health, Monitor } from "./monitor.ts";
import type { Settings } from "./options.ts";
import { isKeyRefused } from "./outbox/insert.ts";
import { noOutbox, type ServiceOutbox, setUpOutbox } from "./outbox/service-outbox.ts";
import type { Outlet } from "./outlet.ts";

const LAST_TRY_MS = 1000;
/** A larger commit costs a store no less for each record, takes more memory, and holds up the gate for longer. */
const STORE_BATCH_RECORDS = 400;
const CLOSED = LazyPromise.rejected(closedError);

/** The requests whose records are still to be made. */
interface UnrecordedRequests {
  recordEnded(): void;
  abandonAll(): void;
}

/** The writing half of a service: it takes records in, from its creation to the end of the process. */
export class Recorder {
  readonly settings: Settings;
  readonly redactor: Redactor;
  readonly instruments: Instruments;
  readonly delivery: Delivery;
  readonly outbox: ServiceOutbox | undefined;
  /** Says each message once. */
  readonly warn: (message: string) => void;
  readonly #requests: UnrecordedRequests;
  readonly #outlet: Outlet;
  readonly #monitor: Monitor;
  readonly #stopWatching: (() => void) | undefined;
  readonly #scanTimer: NodeJS.Timeout | undefined;
  #runId: string | undefined;
  #reportedFailures: number = 0;
  #unwritten: number = 0;
  #hasTriedAtEnd: boolean = false;
  #hasUsedOutbox: boolean = false;
  #isClosed: boolean = false;
  #isExiting: boolean = false;

  constructor(settings: Settings, outlet: Outlet, warnings: Warnings, requests: UnrecordedRequests) {
    const { instance, queue: bounds, gate, meterProvider } = settings;
    this.settings = settings;
    this.#outlet = outlet;
    this.warn = warnings.warn;
    this.redactor = createRedactor(settings);
    this.#requests = requests;
    this.outbox = setUpOutbox(settings, outlet, warnings.warn);
    this.instruments = new Instruments(meterProvider, {
      instance,
      health: () => this.health(),
    });
    this.#monitor = new Monitor(warnings, this.instruments, gate.capacity);
    const { onCommitted, onFailed, onDropped, onSetAside } = this.#monitor;
    this.delivery = new Delivery({
      ...outlet,
      instance,
      bounds,
      batchRecords: outlet.store && STORE_BATCH_RECORDS,
      stepTimeoutMs: gate.timeoutMs,
      onCommitted: (committed) => {
        onCommitted(committed);
        this.outbox?.opened?.onStoreCommitted();
      },
      onAttemptFailed: () => this.instruments.sinkFailed(),
      onFailed,
      onDropped,
      onSetAside,
    });

    if (outlet.store) {
      // The first commit opens the store, so that one that cannot be opened says so at start-up.
      this.delivery.backlog.openBatch();
      this.#startRun();
      this.delivery.hurry();
    }
    if (outlet.spool) {
      this.delivery.adopt();
      this.#scanTimer = setInterval(() => this.delivery.adopt(), SCAN_INTERVAL_MS).unref();
    }
    const hooks = {
      beforeExit: () => this.#beforeExit(),
      exit: () => this.#exit(),
      signal: () => this.delivery.hurry(),
    };
    this.#stopWatching = hasLocalDisk() && !outlet.volatile ? watchProcessEnd(hooks) : undefined;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Never throws. The result can be ignored, or awaited until the record is durable. */
  store(draft: Draft): Promise<void> {
    if (this.#isClosed) return this.#storeLate(draft);
    this.#startRun();
    return this.delivery.add(draft);
  }

  /** Never throws. Resolves once the event is written in `tx`. One that fails with nobody waiting counts as dropped. */
  storeIn(tx: unknown, draft: Draft): Promise<void> {
    const { failure } = this.delivery;
    const write = (): Promise<void> => {
      if (this.#isClosed) return Promise.reject(closedError());
      if (!this.outbox) return Promise.reject(noOutbox());
      if (isKeyRefused(failure)) return Promise.reject(failure);
      this.#hasUsedOutbox = true;
      const firstCommit = (): Promise<void> => this.delivery.flush({ retry: false, keepAlive: false });
      return this.outbox.add(
        draft,
        tx,
        () => isAwaited,
        this.#monitor.hasCommitted || failure ? undefined : firstCommit,
      );
    };
    let isAwaited = false;
    const written = write();
    // A turn later, so that the caller has had the time to await a call that failed at once.
    written.catch((error) =>
      setImmediate(() => {
        if (isAwaited) return;
        this.#unwritten++;
        this.#monitor.onDropped(
          1,
          `log(event, { tx }) failed and was not awaited. ${messageOf(error).replace(/\.$/, "")}`,
        );
      }),
    );
    return new LazyPromise(() => {
      isAwaited = true;
      return written;
    });
  }

  /** Waits for earlier records, and for the events that transactions have committed. */
  async flush(): Promise<void> {
    await this.flushDelivery();
    if (!this.#isClosed) await this.outbox?.seal();
  }

  flushDelivery(options?: WaitOptions): Promise<void> {
    this.#requests.recordEnded();
    return this.delivery.flush(options);
  }

  /** Like `flush`, but rejects if any record since the last such call will never be stored. */
  async flushAll(): Promise<void> {
    const reported = this.#reportedFailures;
    await this.flush();
    this.#reportedFailures = this.delivery.backlog.failed + this.#unwritten;
    const count = this.#reportedFailures - reported;
    if (count === 0) return;
    throw writeFailed(`${count} audit records were dropped or refused. The others are stored.`, {
      reason: "dropped",
    });
  }

  /** For reading that matters most when writing fails: waits for earlier records, but not for a failing store. */
  async settle(): Promise<void> {
    await this.flushDelivery({ retry: false, keepAlive: true })
      .then(() => this.outbox?.seal())
      .catch(() => {});
  }

  health(): Health {
    const { backlog } = this.delivery;
    const failure = this.delivery.failure ?? this.outbox?.failure;
    const outbox = this.outbox?.opened?.health();
    const { anchors: used, dropped, hasCommitted, clockStep, isDropping } = this.#monitor;
    const isStore = this.#outlet.store !== undefined;
    const { capacity } = this.settings.gate;
    const working = used >= capacity ? "full" : hasCommitted || !isStore ? "ok" : "starting";
    const status = this.#isClosed ? "closed" : failure ? "failing" : isDropping ? "dropping" : working;
    const { unclaimed, refused } = this.#outlet.spool?.waiting ?? {};
    return {
      ok: status === "ok" || status === "starting",
      status,
      ...(failure && { error: { code: failure.code, reason: failure.reason, message: failure.message } }),
      queued: backlog.queued,
      spooled: backlog.spooled,
      ...(unclaimed && { unclaimed }),
      ...(refused && { refused }),
      ...(outbox && { outbox }),
      dropped,
      ...(isStore && { gate: { capacity, used } }),
      ...(clockStep && { clock_stepped_back: clockStep }),
    };
  }

  /** Records the requests still open and the end of the run, and takes no more records. */
  finish(): void {
    this.#requests.abandonAll();
    this.delivery.backlog.recordGap();
    this.#stopRun();
    this.#isClosed = true;
  }

  /** With `blocking`, for a process that is ending, it first stores what it can at once. */
  stop(blocking: boolean): Undelivered {
    this.finish();
    this.#stopWatching?.();
    clearInterval(this.#scanTimer);
    this.instruments.close();
    const left = this.delivery.stop(blocking);
    if (left.lost > 0) this.#monitor.onDropped(left.lost, `${left.lost} could not be stored before shutdown`);
    if (left.spooled > 0)
      this.warn(`${left.spooled} audit records wait in the journal for the next process.`);
    return left;
  }

  #exit(): void {
    this.stop(true);
    this.#isExiting = true;
  }

  #storeLate(draft: Draft): Promise<void> {
    if (this.#isExiting) {
      // From an `exit` listener of the app's that runs after ours.
      this.delivery.backlog.add(draft);
      this.stop(true);
    } else this.#monitor.onDropped(1, "the audit service is closed");
    return CLOSED;
  }

  #startRun(): void {
    if (this.#runId || !this.#outlet.store || this.#outlet.volatile) return;
    this.#runId = randomUUID();
    const facts = { run_id: this.#runId, pid: process.pid };
    this.delivery.backlog.addSystem(systemDraft(this.settings.instance, "audit.started", facts));
  }

  #stopRun(): void {
    if (!this.#runId) return;
    const facts = { run_id: this.#runId };
    this.delivery.backlog.addSystem(systemDraft(this.settings.instance, "audit.stopped", facts));
    this.#runId = undefined;
  }

  /** The last chance for a sink that works asynchronously. If the app goes on after all, a new run starts. */
  #beforeExit(): void {
    if (this.#hasUsedOutbox) {
      this.#hasUsedOutbox = false;
      this.outbox?.seal().catch(() => {});
    }
    this.#stopRun();
    if (this.delivery.isIdle || this.#hasTriedAtEnd) return;
    this.#hasTriedAtEnd = true;
    this.delivery.hurry();
    withDeadline(this.flushDelivery({ retry: true, keepAlive: false }), LAST_TRY_MS).then((isStored) => {
      this.#hasTriedAtEnd = !isStored;
    });
  }
}

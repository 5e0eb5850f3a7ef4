import type { EventOrigin } from "../event/event.ts";
import { isTimeoutStatus, outcomeOf } from "../policy/outcome.ts";
import { type Moment, type Stamp, stampAt, takeMoment } from "../record/id.ts";
import type { Envelope, Outcome } from "../record/record.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { AppCall, type CallKind } from "./app-call.ts";
import { Caller } from "./caller.ts";
import type { Ending, Exchange, Watcher } from "./exchange/exchange.ts";
import type { GatedRequest } from "./gate/gated-request.ts";
import { isInTimer } from "./gate/handler-trace.ts";
import type { EndedRequest, OpenRequest } from "./open-requests.ts";
import type { Operations } from "./operations/operations.ts";
import { StreamedAnswer, streamReaders } from "./operations/streamed-answer.ts";
import { RequestBody } from "./request-body.ts";
import { actorOf, ask } from "./request-facts.ts";
import { type Enrichment, storeRequest } from "./request-record.ts";
import type { Setup } from "./setup.ts";

/** How many times `gate.timeoutMs` the app may go on once the response has ended. */
const WAIT_FACTOR = 15;
/** For a handler or operations that have settled with no answer, which a callback may still give. */
const SHORT_WAIT_MS = 1000;

/**
 * One request, through its stages: received, handler started, response ended, handler settled, recorded.
 * The third and fourth come in either order. Adapters and the exchange report them, and this class decides.
 */
export class Lifecycle<Context> implements OpenRequest, EndedRequest, Watcher {
  readonly setup: Setup<Context>;
  readonly exchange: Exchange;
  readonly caller: Caller<Context>;
  /** Absent until the request reaches the framework, which a malformed one never does. */
  context: Context | undefined;
  /** The middleware or handler that started last. */
  call: AppCall | undefined;
  enrichment: Enrichment | undefined;
  /** The first error that the app raised. */
  error: Envelope["error"];
  ending: Ending | undefined;
  /** Whether the response is someone else's, such as a timeout's, and says nothing of the handler. */
  isInterrupted: boolean = false;
  gated: GatedRequest | undefined;
  /** Present once an operation has begun beneath it. */
  operations: Operations | undefined;
  slot: number = -1;
  readonly #path: string;
  readonly #receivedAt: number = performance.now();
  /** `skipped` is an excluded or unsampled request. `final` has all its facts, and waits to be written. */
  #state: "skipped" | "open" | "final" | "recorded" | "dropped" = "skipped";
  #moment: Moment | undefined;
  #stamp: Stamp | undefined;
  #body: RequestBody | undefined;
  #streamed: StreamedAnswer | undefined;
  /** Calls that are executing, or whose promise is pending. */
  #running: number = 0;
  #hasAnswered: boolean = false;
  #wait: { ms: number; timer: NodeJS.Timeout } | undefined;
  #endedAt: number = 0;
  #hasEvents: boolean = false;
  #ownTime: number = 0;
  #onStored: ((stored: Promise<void> | undefined) => void) | undefined;

  // 1. Received

  constructor(setup: Setup<Context>, exchange: Exchange, path: string, context: Context | undefined) {
    this.setup = setup;
    this.exchange = exchange;
    this.caller = new Caller(setup);
    this.context = context;
    this.#path = path;
  }

  get isOpen(): boolean {
    return this.#state === "open" || this.#state === "final";
  }

  /** False for a request that was excluded or not sampled. */
  get isSelected(): boolean {
    return this.isOpen || this.#state === "recorded";
  }

  get stamp(): Stamp {
    this.#moment ??= takeMoment(Date.now() - Math.floor(performance.now() - this.#receivedAt));
    this.#stamp ??= stampAt(this.#moment);
    return this.#stamp;
  }

  /** From now on the request is to be recorded. A gate calls this late, for one that was skipped or dropped. */
  open(isLate: boolean): void {
    if (this.#state === "dropped") this.#state = "open";
    if (this.#state !== "skipped") return;
    const { exchange } = this;
    const { requests, options, redactor, instruments } = this.setup;
    this.#state = "open";
    if (!isLate) this.#moment = takeMoment();
    if (options.recordRequestBody) this.#body = new RequestBody(exchange, redactor);
    requests.add(this);
    exchange.watch(this);
    exchange.waitUntil?.(new Promise<void>((resolve) => (this.#onStored = resolve)).catch(() => {}));
    if (!isLate && instruments.isActive) this.#ownTime = performance.now() - this.#receivedAt;
  }

  // 2. Handler started, after any middleware

  started(kind: CallKind): AppCall {
    this.remember(kind === "handler");
    if (kind === "handler") {
      this.gated?.handlerStarting();
      this.exchange.handlerStarted?.();
    }
    this.#running++;
    this.call = new AppCall(kind, this);
    return this.call;
  }

  /** Takes the caller and the body before app code can change them. */
  remember(isHandler: boolean): void {
    if (this.context === undefined) return;
    this.caller.observe(this.context, isHandler);
    this.#body?.take(ask(this, "body"));
  }

  /** Keeps the request open for work of our own, such as writing an anchor. */
  waitFor(work: Promise<unknown>): void {
    this.#running++;
    work.then(() => this.callChanged(true));
  }

  fail(thrown: unknown): void {
    this.error ??= errorFacts(thrown, this.setup.redactor);
  }

  /** What a record beneath this request, such as an event's, takes from it. */
  childOrigin(): EventOrigin {
    if (this.context !== undefined) this.caller.complete(this.context);
    const origin = this.#origin();
    this.#hasEvents = this.isSelected;
    if (this.#hasEvents) origin.parent_id = this.stamp.id;
    return origin;
  }

  // 3. Response ended

  /** The app has begun an answer, whether or not a client is left to get it. */
  answered(status?: number, chunk?: unknown): void {
    this.#hasAnswered = true;
    if (streamReaders.length > 0 && chunk && !this.operations) {
      this.#streamed ??= new StreamedAnswer(this.exchange);
      this.#streamed.add(chunk);
    }
    // A timer has answered directly, and the handler may go on. A gate has its own, finer rule.
    if (isTimeoutStatus(status) && !this.ending && !this.gated && this.call?.isWaiting && isInTimer())
      this.isInterrupted = true;
    // After someone else's whole response, a further answer is the end of a callback handler.
    if (this.isInterrupted && this.ending?.isComplete && this.call?.isWaiting) this.call.passedOn();
    this.#advance();
  }

  /** The handler's word counts first. A status that says success does not if every operation failed. */
  outcomeOf(status: number | undefined, isComplete: boolean): Outcome {
    const declared = this.enrichment?.outcome;
    const outcome = outcomeOf(status, isComplete, declared);
    return outcome === "success" && !declared
      ? ((this.operations ?? this.#streamed)?.outcome ?? outcome)
      : outcome;
  }

  /** Fixes the record's status and duration, and whether it was aborted. */
  responseEnded(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    this.#endedAt = performance.now();
    this.#hasAnswered ||= ending.status !== undefined;
    this.gated?.responseEnded(ending);
    this.#advance();
    if (this.setup.instruments.isActive) this.#ownTime += performance.now() - this.#endedAt;
  }

  // 4. Handler settled

  callChanged(stopped: boolean): void {
    if (stopped) this.#running--;
    this.#advance();
  }

  callPassedOn(): void {
    // Later, so that whatever the router runs next has started.
    if (this.ending) queueMicrotask(() => this.#advance());
  }

  /** Where no promise shows the app's end, its answer does. Someone else's answer does not. */
  #isAppAtWork(): boolean {
    if (this.#running > 0) return true;
    return this.isInterrupted ? this.call?.isWaiting === true : !this.#hasAnswered;
  }

  #advance(): void {
    if (!this.ending || (this.#state !== "open" && !this.gated?.isUnobserved)) return;
    if (this.#isAppAtWork()) this.#waitForApp();
    else this.#finalize();
  }

  #waitForApp(): void {
    const { requests, gateTimeoutMs } = this.setup;
    const limit = Math.min(WAIT_FACTOR * gateTimeoutMs, 2 ** 31 - 1);
    const hasSettled =
      this.operations !== undefined || (this.call?.kind === "handler" && this.call.isSettled);
    const isLikelyOver = this.#running === 0 && !this.gated && hasSettled;
    const ms = isLikelyOver ? Math.min(SHORT_WAIT_MS, limit) : limit;
    if (this.#wait?.ms === ms) return;
    clearTimeout(this.#wait?.timer);
    this.#wait = { ms, timer: setTimeout(() => this.#finalize(), ms) };
    this.#wait.timer.unref?.();
    requests.add(this);
  }

  /** The process or the service is ending, so the app is not waited for. */
  abandon(): void {
    this.responseEnded(this.exchange.cutOff());
    this.#finalize();
    this.record();
  }

  /** Takes the last facts. This runs the app's readers, so it is not left to the batch. */
  #finalize(): void {
    const { requests, options } = this.setup;
    clearTimeout(this.#wait?.timer);
    this.#wait = undefined;
    this.operations?.abandon();
    this.gated?.appEnded();
    if (this.#state !== "open") {
      if (this.#state !== "final") requests.delete(this);
      return;
    }
    this.#state = "final";
    if (this.context !== undefined) this.caller.complete(this.context);
    else this.caller.observeBare(this.exchange.incoming);
    const reading = this.#body?.take(ask(this, "body"));
    if (reading) reading.then(() => this.record());
    // A sampling function is the app's code too.
    else if (typeof options.samplingRate === "function") this.record();
    else requests.recordSoon(this);
  }

  // 5. Recorded

  record(): void {
    if (this.#state !== "final") return;
    const { requests, instruments, redactor, warn } = this.setup;
    const startedAt = instruments.isActive ? performance.now() : undefined;
    let stored: Promise<void> | undefined;
    this.#state = "recorded";
    try {
      stored = this.#store(this.ending as Ending);
      if (!stored) this.#state = "dropped";
    } catch (error) {
      // This runs in the server's own event handlers, where an exception would end the process.
      warn(
        `A request could not be recorded, because its adapter threw (${errorFacts(error, redactor).type}).`,
      );
    }
    requests.delete(this);
    this.#onStored?.(stored);
    if (startedAt) instruments.middlewareTook(this.#ownTime + performance.now() - startedAt);
  }

  #store(ending: Ending): Promise<void> | undefined {
    const route = ask(this, "route");
    const origin = this.#origin();
    origin.error = this.error ?? origin.error;
    return storeRequest(this.setup, {
      stamp: this.stamp,
      exchange: this.exchange,
      method: route?.method ?? this.exchange.method,
      path: this.#path,
      route,
      origin,
      ending,
      outcome: this.outcomeOf(ending.status, ending.isComplete),
      duration_ms: Math.round((this.#endedAt - this.#receivedAt) * 1000) / 1000,
      enrichment: this.enrichment,
      body: this.#body,
      isGated: this.gated !== undefined || this.operations?.hasGated === true,
      hasOperations: this.operations !== undefined,
      hasEvents: this.#hasEvents,
    });
  }

  #origin(): EventOrigin {
    const { facts, tenant, fault } = this.caller;
    return {
      actor: actorOf(this, facts, this.stamp.id),
      audit_ref: this.gated?.audit_ref,
      error: fault,
      parent_id: undefined,
      tenant_id: tenant,
    };
  }
}

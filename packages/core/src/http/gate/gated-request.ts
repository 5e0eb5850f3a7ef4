import { setImmediate as nextTurn } from "node:timers/promises";
import type { AuditStatus } from "../../base/errors.ts";
import { isTimeoutStatus } from "../../policy/outcome.ts";
import type { Admission, FinalOutcome, SourceAudit } from "../../record/execution.ts";
import type { Envelope, Outcome } from "../../record/record.ts";
import { errorFacts } from "../../redaction/error-facts.ts";
import type { AppCall } from "../app-call.ts";
import type { Ending, Exchange } from "../exchange/exchange.ts";
import type { Enrichment, RecordSetup } from "../request-record.ts";
import { HandlerTrace } from "./handler-trace.ts";
import { type AuditHeaders, auditHeaders, readSource, type SourceInput } from "./headers.ts";

/** What the request's lifecycle knows of it. */
interface Request {
  readonly exchange: Exchange;
  readonly call: AppCall | undefined;
  readonly ending: Ending | undefined;
  readonly enrichment: Enrichment | undefined;
  readonly error: Envelope["error"];
  isInterrupted: boolean;
  outcomeOf(status: number | undefined, isComplete: boolean): Outcome;
}

/**
 * The execution of a request that has met a gate. It chooses the moment and outcome of the final observation,
 * which is the handler's own outcome or `unknown`.
 */
export class GatedRequest {
  status: AuditStatus = "unavailable";
  audit_ref: string | undefined;
  source: SourceAudit | undefined;
  /** Settles when the gate has decided. */
  decided: Promise<unknown> | undefined;
  /** Set this if the app gave its whole body at once, and only a later step such as compression streams it. */
  hasWholeBody: boolean = false;
  /** Present while a response that the app has sent is held back. */
  held: Promise<void> | undefined;
  /** Whether any code that has the response can answer, as on Node, and not only by returning a `Response`. */
  isResponseShared: boolean = false;
  readonly #request: Request;
  readonly #setup: Pick<RecordSetup, "redactor" | "warn">;
  #admission: Admission | undefined;
  #finished: Promise<void> | undefined;
  #isStreaming: boolean = false;
  #trace: HandlerTrace | undefined;
  /** Whether the first answer came from outside the async context of a handler that was at work. */
  #isForeignAnswer: boolean | undefined;

  constructor(request: Request, setup: Pick<RecordSetup, "redactor" | "warn">) {
    this.#request = request;
    this.#setup = setup;
  }

  get isAdmitted(): boolean {
    return this.#admission !== undefined;
  }

  /** Whether it is admitted and its final observation is not yet chosen. */
  get isUnobserved(): boolean {
    return this.isAdmitted && !this.#finished;
  }

  get headers(): AuditHeaders {
    return auditHeaders(this.#admission as Admission, this.status, this.source);
  }

  admit(admission: Admission): void {
    this.#admission = admission;
    this.audit_ref = admission.audit_ref;
    this.status = "incomplete";
    // The handler has not run yet, so a response that is already out is not its own.
    if (this.#request.ending?.isComplete) this.#request.isInterrupted = true;
  }

  /** The handler will not run after all. */
  cancel(): Promise<void> {
    return this.#finish((admission) => admission.cancel());
  }

  setSource(leaf: SourceInput): void {
    try {
      this.source = readSource(leaf);
    } catch {
      this.source = undefined;
      this.#setup.warn("audit.setSource() was given no valid reference of a leaf, so none is passed on.");
    }
  }

  handlerStarting(): void {
    if (this.isResponseShared && this.isUnobserved) this.#trace ??= new HandlerTrace();
  }

  /**
   * Call it in the async context of the code that answers. The handler's own callback may have lost that
   * context too, so it counts only in a timer, or against a handler whose promise shows that it is at work.
   */
  answering(): void {
    const trace = this.#trace;
    this.#isForeignAnswer ??=
      trace?.isCurrent === false && (this.#request.call?.isWorking === true || trace.isInEarlierTimer);
  }

  /** A whole answer is about to be sent. Never rejects; `status` is then what the caller is to be told. */
  answered(status: number): Promise<void> {
    // The app's 200 only lets the handshake begin, which may still fail.
    if (status === 200 && this.#request.exchange.isUpgrade) return Promise.resolve(this.streaming());
    this.answering();
    if (!this.#mayBeTimeout(status)) return this.#observeResponse(status, true);
    // A handler that has given this answer itself settles within the turn.
    return nextTurn().then(() => this.#observeResponse(status, true));
  }

  /** The handler has begun a stream, so the outcome is known when the response ends. */
  streaming(): void {
    this.#isStreaming = true;
    if (this.#request.ending) this.responseEnded(this.#request.ending);
  }

  /** If the client left before any answer, the handler goes on, and its answer is still the outcome. */
  responseEnded({ status, isComplete }: Ending): void {
    if (this.isUnobserved && (isComplete || this.#isStreaming)) this.#observeResponse(status, isComplete);
  }

  /** The app has ended, or is no longer waited for, and no answer has told the outcome. */
  appEnded(): void {
    if (!this.isUnobserved) return;
    const { call, enrichment, isInterrupted } = this.#request;
    const error = call?.failure && errorFacts(call.failure.thrown, this.#setup.redactor);
    // That error means only that the handler's own answer came second.
    const code = error?.code === "ERR_HTTP_HEADERS_SENT" ? undefined : (error?.code ?? error?.type);
    if (enrichment?.outcome) this.#observe(enrichment.outcome, code);
    else if (code) this.#observe("failure", code);
    else this.#observe("unknown", isInterrupted ? "answered_elsewhere" : "no_answer");
  }

  /** A timer that answers directly does so while the handler is still waiting. */
  #mayBeTimeout(status: number | undefined): boolean {
    if (!this.isUnobserved || !this.#request.call?.isWaiting) return false;
    return isTimeoutStatus(status) || this.#isForeignAnswer === true;
  }

  #observeResponse(status: number | undefined, isComplete: boolean): Promise<void> {
    const request = this.#request;
    request.isInterrupted ||= this.#mayBeTimeout(status);
    if (request.isInterrupted) return this.#finished ?? Promise.resolve();
    const code = request.error?.code ?? request.error?.type ?? (isComplete ? `http_${status}` : undefined);
    return this.#observe(request.enrichment?.outcome ?? request.outcomeOf(status, isComplete), code);
  }

  #observe(outcome: FinalOutcome, code: string | undefined): Promise<void> {
    return this.#finish((admission) => admission.finish(outcome, outcome === "success" ? undefined : code));
  }

  #finish(append: (admission: Admission) => Promise<AuditStatus>): Promise<void> {
    if (this.#finished) return this.#finished;
    this.#trace?.end();
    this.#finished = append(this.#admission as Admission).then((status) => {
      this.status = status;
    });
    this.#request.exchange.waitUntil?.(this.#finished);
    return this.#finished;
  }
}

import type { AuditStatus } from "../../base/errors.ts";
import { outcomeOf } from "../../policy/outcome.ts";
import type { Admission, FinalOutcome, SourceAudit } from "../../record/execution.ts";
import type { Recorder } from "../../service/recorder.ts";
import type { Ending } from "../exchange/exchange.ts";
import type { Lifecycle } from "../lifecycle.ts";
import type { OpenRequest } from "../open-requests.ts";
import { type AuditHeaders, auditHeaders, readSource, type SourceInput } from "./headers.ts";

/** How many times `gate.timeoutMs` a handler has to answer once its client has left. */
const PATIENCE = 15;

/** The execution of a request that has met a gate. It chooses the moment and outcome of the final observation. */
export class GatedRequest implements OpenRequest {
  status: AuditStatus = "unavailable";
  audit_ref: string | undefined;
  source: SourceAudit | undefined;
  /** Settles when the gate has decided. Cleared once it has admitted the request. */
  pending: Promise<unknown> | undefined;
  /** Set this if the app gave its whole body at once, and only a later step such as compression streams it. */
  hasWholeBody: boolean = false;
  /** Present while a response that the app has sent is held back. */
  held: Promise<void> | undefined;
  slot: number = -1;
  readonly #request: Pick<Lifecycle<unknown>, "ending" | "error" | "exchange">;
  readonly #recorder: Recorder;
  #admission: Admission | undefined;
  #finished: Promise<void> | undefined;
  #isStreaming: boolean = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(request: Lifecycle<unknown>) {
    this.#request = request;
    this.#recorder = request.setup.recorder;
  }

  get isAdmitted(): boolean {
    return this.#admission !== undefined;
  }

  get headers(): AuditHeaders {
    return auditHeaders(this.#admission as Admission, this.status, this.source);
  }

  admit(admission: Admission): void {
    this.#admission = admission;
    this.audit_ref = admission.audit_ref;
    this.status = "incomplete";
    if (this.#request.ending) this.ended(this.#request.ending);
  }

  setSource(leaf: SourceInput): void {
    try {
      this.source = readSource(leaf);
    } catch {
      this.source = undefined;
      this.#recorder.warn("audit.setSource() was given no valid reference of a leaf, so none is passed on.");
    }
  }

  /** The handler has given its whole answer. Never rejects; `status` is then final. */
  answered(status: number): Promise<void> {
    return this.#finishWith(status, true);
  }

  /** The handler has begun a stream, so the outcome is known when the response ends. */
  streaming(): void {
    this.#isStreaming = true;
    if (this.#request.ending) this.ended(this.#request.ending);
  }

  ended({ status, isComplete }: Ending): void {
    if (!this.#admission || this.#finished) return;
    if (isComplete || this.#isStreaming || this.#request.error) {
      this.#finishWith(status, isComplete);
      return;
    }
    // The client has left, but the handler goes on, and its answer is the outcome.
    const { openRequests, settings } = this.#recorder;
    const patience = Math.min(PATIENCE * settings.gate.timeoutMs, 2 ** 31 - 1);
    this.#timer ??= setTimeout(() => this.abandon(), patience);
    this.#timer.unref?.();
    openRequests.add(this);
  }

  abandon(): void {
    this.#finish("unknown", "no_answer");
  }

  #finishWith(status: number | undefined, isComplete: boolean): Promise<void> {
    const outcome = outcomeOf(status, isComplete);
    const { error } = this.#request;
    const code = error?.code ?? error?.type ?? (isComplete ? `http_${status}` : undefined);
    return this.#finish(outcome, outcome === "success" ? undefined : code);
  }

  #finish(outcome: FinalOutcome, code: string | undefined): Promise<void> {
    if (this.#finished) return this.#finished;
    if (this.#timer) {
      clearTimeout(this.#timer);
      this.#recorder.openRequests.delete(this);
    }
    this.#finished = (this.#admission as Admission).finish(outcome, code).then((status) => {
      this.status = status;
    });
    this.#request.exchange.waitUntil?.(this.#finished);
    return this.#finished;
  }
}

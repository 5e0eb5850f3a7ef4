import type { EventOrigin } from "../../event/event.ts";
import { SEVERITY_OF } from "../../event/fields.ts";
import { failedOutcomeOf } from "../../policy/outcome.ts";
import { toDraft } from "../../record/draft.ts";
import type { Admission, FinalOutcome } from "../../record/execution.ts";
import { newStamp, type Stamp } from "../../record/id.ts";
import { cutText } from "../../record/limits.ts";
import { type Envelope, FORMAT_VERSION, type Json, type Outcome } from "../../record/record.ts";
import { errorFacts } from "../../redaction/error-facts.ts";
import {
  type GateDefaults,
  type GatePolicy,
  hasTimedOut,
  REFUSED,
  readRefusal,
} from "../gate/gate-policy.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { Operations } from "./operations.ts";

/** One call of a procedure or a resolver. */
export interface OperationCall<Context = unknown> {
  /** The same object for the middleware and the gates of one call, and for no other call. */
  key: object;
  /** What the app gave the library as the call's context. */
  context: Context;
  /** The first word of its action. Only a `mutation` is a write. */
  type: string;
  /** From the app's router or schema. Never the caller's text. */
  name: string;
  /** Called only with `recordRequestBody`. It may give a promise. */
  input?(): unknown;
}

/** Where errors keep their code and status: GraphQL's under `extensions`, others' on themselves. */
interface Coded {
  status?: unknown;
  statusCode?: unknown;
  extensions?: { code?: unknown; http?: { status?: unknown } };
}

const NOT_ATTEMPTED = { code: "not_attempted", type: "AuditError" };

export function actionOf({ type, name }: Pick<OperationCall, "type" | "name">): string {
  return cutText(`${type} ${name}`);
}

/** One operation beneath a request. It gives one event, and one execution if it meets a gate. */
export class Operation {
  /** Set once its result has turned out to be a stream, which ends with the response at the latest. */
  isStreaming: boolean = false;
  readonly #request: Lifecycle<unknown>;
  readonly #siblings: Operations;
  readonly #defaults: GateDefaults;
  readonly #stamp: Stamp = newStamp();
  readonly #startedAt: number = performance.now();
  #origin: EventOrigin;
  #input: Json | undefined;
  /** Why a gate refused it. */
  #refusal: Envelope["error"];
  #admitted: { admission: Admission; attempt: unknown } | undefined;
  #audit_ref: string | undefined;

  constructor(request: Lifecycle<unknown>, { context, type, name }: Omit<OperationCall, "key">) {
    this.#request = request;
    this.#defaults = {
      operation: actionOf({ type, name }),
      access: type === "mutation" ? "write" : "read",
    };
    this.#siblings = request.operations ??= new Operations();
    this.#siblings.began(this, this.#defaults.operation);
    this.#origin = this.#readOrigin(context);
  }

  /** Copies the input before the app can change it. */
  async takeInput(call: OperationCall): Promise<void> {
    try {
      this.#input = this.#request.setup.redactor.body(undefined, await call.input?.());
    } catch {
      // An input that cannot be parsed fails the operation, in the library's own way.
    }
  }

  /** Never rejects. Gives the status of a refusal, or nothing if the work may run. */
  async admit<Context>(policy: GatePolicy<Context>, context: Context): Promise<401 | 503 | undefined> {
    const request = this.#request;
    const attempt = policy.attemptFor(this.#defaults);
    if (this.#admitted) return this.#follow(attempt);
    this.#siblings.hasGated = true;
    request.open(true);
    this.#origin = this.#readOrigin(context);
    if (hasTimedOut(request)) return this.#cancel();
    try {
      const input =
        request.caller.isAuthenticated(request.context) && policy.inputFor(context, request, this.#defaults);
      if (!input) return 401;
      const admission = await request.setup.gate.admit(input);
      this.#admitted = { admission, attempt };
      this.#audit_ref = admission.audit_ref;
      // One that was abandoned meanwhile has its record, and would get no final observation.
      return hasTimedOut(request) || !this.#siblings.isOpen(this) ? this.#cancel() : undefined;
    } catch (thrown) {
      const { audit_ref, error } = readRefusal(thrown, request.setup);
      this.#audit_ref = audit_ref ?? undefined;
      this.#refusal = error;
      return 503;
    }
  }

  /** Like `fail`, it gives a promise if it was admitted, which resolves when the final observation is answered. */
  end(
    outcome: Outcome,
    error?: Envelope["error"],
    observed: FinalOutcome = outcome,
  ): Promise<unknown> | undefined {
    if (!this.#siblings.isOpen(this)) return undefined;
    this.#siblings.ended(this, outcome);
    const { exchange, isSelected } = this.#request;
    if (isSelected) this.#record(outcome, error);
    const finished = this.#admitted?.admission.finish(observed, error?.code ?? error?.type);
    if (finished) exchange.waitUntil?.(finished);
    return finished;
  }

  fail(thrown: unknown): Promise<unknown> | undefined {
    if (this.#refusal) return this.end("failure", this.#refusal);
    const { redactor } = this.#request.setup;
    const { extensions, status, statusCode }: Coded = Object(thrown);
    const { type, code: own } = errorFacts(thrown, redactor);
    const code = errorFacts({ code: extensions?.code }, redactor).code ?? own;
    return this.end(failedOutcomeOf(code, extensions?.http?.status ?? status ?? statusCode), { code, type });
  }

  abandon(): void {
    this.end("aborted", undefined, this.isStreaming ? "aborted" : "unknown");
  }

  #readOrigin(context: unknown): EventOrigin {
    const request = this.#request;
    request.caller.inner = Object(context);
    request.caller.observe(request.context, true);
    return request.childOrigin();
  }

  /** An operation has one execution, so a later gate adds nothing. It must not drop an attempt unnoticed. */
  #follow(attempt: unknown): Promise<503> | undefined {
    if (attempt === undefined || attempt === this.#admitted?.attempt) return undefined;
    this.#request.setup.warn(
      `${REFUSED} An earlier gate has admitted the operation, so give the attempt to that one.`,
    );
    return this.#cancel();
  }

  async #cancel(): Promise<503> {
    this.#refusal = NOT_ATTEMPTED;
    await this.#admitted?.admission.cancel();
    return 503;
  }

  #record(outcome: Outcome, error: Envelope["error"]): void {
    const request = this.#request;
    const { instance, options, store } = request.setup;
    const { samplingRate: rate } = options;
    // It may have signed its caller in, or a later gate may have had its request recorded after all.
    const isKnown = this.#origin.actor.principal_id !== undefined && this.#origin.parent_id !== undefined;
    const origin = isKnown ? this.#origin : request.childOrigin();
    const isSampled = typeof rate === "number" && rate < 1 && !request.gated && !this.#siblings.hasGated;
    const envelope: Envelope = {
      action: this.#defaults.operation,
      audit_ref: this.#audit_ref ?? origin.audit_ref,
      duration_ms: Math.round((performance.now() - this.#startedAt) * 1000) / 1000,
      error: error ?? origin.error,
      id: this.#stamp.id,
      instance_id: instance,
      kind: "event",
      outcome,
      parent_id: origin.parent_id,
      sampling_rate: isSampled ? rate : undefined,
      severity: SEVERITY_OF[outcome],
      tenant_id: origin.tenant_id,
      time: this.#stamp.time,
      v: FORMAT_VERSION,
    };
    const stored = store(toDraft(envelope, origin.actor, { body: this.#input }));
    request.exchange.waitUntil?.(stored.catch(() => {}));
  }
}

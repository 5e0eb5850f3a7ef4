import { Warnings } from "../../base/warnings.ts";
import { accessOf } from "../../policy/outcome.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { RequestAudit } from "../request-audit.ts";
import { ask } from "../request-facts.ts";
import { defaultAction } from "../request-record.ts";
import {
  type GateDefaults,
  type GateOptions,
  GatePolicy,
  hasTimedOut,
  REFUSED,
  readRefusal,
} from "./gate-policy.ts";
import { GatedRequest } from "./gated-request.ts";
import { type Refusal, refusal } from "./headers.ts";

/** With neither, an earlier gate has admitted the request and sees to its response. */
export interface Verdict {
  /** Send this, and do not run the handler. */
  refusal?: Refusal;
  /** Run the handler, and pass its answer through `holdResponse` or `finishResponse`. */
  admitted?: GatedRequest;
}

/** The `attempt` option under which each request was admitted. */
const attemptsOf = new WeakMap<GatedRequest, unknown>();

/** The core's side of one `auditGate()`. Bad options throw. */
export class HttpGate<Context> {
  readonly #policy: GatePolicy<Context>;
  /** With no middleware there is no service, and so no logger but the console. */
  readonly #warnings: Warnings = new Warnings();

  constructor(options?: GateOptions<Context>) {
    this.#policy = new GatePolicy(options);
  }

  /** Never rejects. `audit` is whatever the request has as its audit context. */
  admit(context: Context, audit: unknown): Promise<Verdict> {
    if (!(audit instanceof RequestAudit)) {
      this.#warnings.warn(`${REFUSED} Mount the audit middleware before auditGate().`);
      return Promise.resolve({ refusal: refusal(503, "unavailable") });
    }
    const request: Lifecycle<unknown> = RequestAudit.lifecycleOf(audit);
    if (request.gated) return this.#follow(request, request.gated);
    const gated = new GatedRequest(request, request.setup);
    request.gated = gated;
    request.open(true);
    const verdict = this.#decide(context, request, gated);
    gated.decided = verdict;
    request.waitFor(verdict);
    return verdict;
  }

  async #decide(context: Context, request: Lifecycle<unknown>, gated: GatedRequest): Promise<Verdict> {
    const { gate, instance } = request.setup;
    if (hasTimedOut(request)) return { refusal: refusal(503, "unavailable") };
    try {
      const input =
        request.caller.verify(context) && this.#policy.inputFor(context, request, defaultsOf(request));
      if (!input) return { refusal: refusal(401, "unavailable") };
      if (input.attempt) attemptsOf.set(gated, this.#policy.attemptFor(defaultsOf(request)));
      const admission = await gate.admit(input);
      const isTooLate = hasTimedOut(request);
      gated.admit(admission);
      return isTooLate ? cancel(gated, instance) : { admitted: gated };
    } catch (thrown) {
      const { audit_status, audit_ref, error } = readRefusal(thrown, request.setup);
      request.error ??= error;
      gated.status = audit_status ?? "unavailable";
      gated.audit_ref = audit_ref ?? undefined;
      const ref = audit_ref ? { instance, audit_ref } : undefined;
      return { refusal: refusal(503, gated.status, ref) };
    }
  }

  /** A request has one execution, so a later gate adds nothing. It must not drop an attempt unnoticed. */
  async #follow(request: Lifecycle<unknown>, gated: GatedRequest): Promise<Verdict> {
    await gated.decided;
    if (!gated.isAdmitted) return { refusal: refusal(503, "unavailable") };
    const attempt = this.#policy.attemptFor(defaultsOf(request));
    if (attempt === undefined || attemptsOf.get(gated) === attempt) return {};
    const { warn, instance } = request.setup;
    warn(`${REFUSED} An earlier gate has admitted the request, so give the attempt to that one.`);
    request.error ??= { code: "not_attempted", type: "AuditError" };
    return cancel(gated, instance);
  }
}

function defaultsOf(request: Lifecycle<unknown>): GateDefaults {
  const sent = request.exchange.method;
  const { method = sent, template } = ask(request, "route") ?? {};
  // Under a method override, it is a write if either method is.
  const access = accessOf(method) === "write" ? "write" : accessOf(sent);
  return { operation: defaultAction(method, template), access };
}

async function cancel(gated: GatedRequest, instance: string): Promise<Verdict> {
  await gated.cancel();
  return { refusal: refusal(503, gated.status, { instance, audit_ref: gated.audit_ref as string }) };
}

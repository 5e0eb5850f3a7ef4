import * as z from "zod";
import { AuditError, notAvailable } from "../../base/errors.ts";
import { functionSchema, hasMethod, parseInput } from "../../base/input.ts";
import { Warnings } from "../../base/warnings.ts";
import { MAX_MEMBER_BYTES } from "../../gate/record-ref.ts";
import { accessOf, isTimeoutStatus } from "../../policy/outcome.ts";
import type { Access, Attempt, ExecuteInput } from "../../record/execution.ts";
import { cutIdentity, fitsIn } from "../../record/limits.ts";
import type { Via } from "../../record/record.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { RequestAudit } from "../request-audit.ts";
import { ask } from "../request-facts.ts";
import { defaultAction } from "../request-record.ts";
import { GatedRequest } from "./gated-request.ts";
import { type Refusal, refusal } from "./headers.ts";

const MAX_OPERATION_BYTES = 256;
const REFUSED = "The gate refused to dispatch.";

export interface GateOptions<Context> {
  /** Default: the method and the route's template. */
  operation?: string;
  /** Default: `read` for GET, HEAD, OPTIONS, TRACE and QUERY, else `write`. */
  access?: Access;
  /** The connection that the app has resolved for this request. Never the caller's text. */
  connection?: string | ((context: Context) => string | undefined);
  /** The app's own record of a write, made between the anchor and the handler. Reads have none. */
  attempt?: Attempt | ((context: Context) => Attempt);
  /** Default: `leaf`. */
  hopRole?: "gateway" | "leaf";
}

/** With neither, an earlier gate has admitted the request and sees to its response. */
export interface Verdict {
  /** Send this, and do not run the handler. */
  refusal?: Refusal;
  /** Run the handler, and pass its answer through `holdResponse` or `finishResponse`. */
  admitted?: GatedRequest;
}

const gateSchema = z
  .strictObject({
    operation: z
      .string()
      .refine((name) => name !== "" && fitsIn(name, MAX_OPERATION_BYTES), "expected 1 to 256 UTF-8 bytes")
      .optional(),
    access: z.enum(["read", "write"]).optional(),
    connection: z.union([z.string().min(1), functionSchema()], "expected an id, or a function").optional(),
    attempt: z
      .custom(
        (given) => typeof given === "function" || (hasMethod(given, "prepare") && hasMethod(given, "abort")),
        "expected { prepare(), abort(id, reason) }, or a function that gives them",
      )
      .optional(),
    hopRole: z.enum(["gateway", "leaf"]).optional(),
  })
  .refine(({ attempt, access }) => attempt === undefined || access !== "read", {
    path: ["attempt"],
    message: "only a write has one",
  });

/** The `attempt` option under which each request was admitted. */
const attemptsOf = new WeakMap<GatedRequest, unknown>();

/** The core's side of one `auditGate()`. Bad options throw. */
export class HttpGate<Context> {
  readonly #options: GateOptions<Context>;
  /** With no middleware there is no service, and so no logger but the console. */
  readonly #warnings: Warnings = new Warnings();

  constructor(options: GateOptions<Context> = {}) {
    this.#options = parseInput("gate options", gateSchema, options) as GateOptions<Context>;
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
    const { gate, instance, warn } = request.setup;
    if (hasTimedOut(request)) return { refusal: refusal(503, "unavailable") };
    try {
      const input = this.#inputFor(context, request);
      if (!input) return { refusal: refusal(401, "unavailable") };
      if (input.attempt) attemptsOf.set(gated, this.#options.attempt);
      const admission = await gate.admit(input);
      const isTooLate = hasTimedOut(request);
      gated.admit(admission);
      return isTooLate ? cancel(gated, instance) : { admitted: gated };
    } catch (error) {
      const { audit_status, audit_ref, reason, name, message }: Partial<AuditError> =
        error instanceof AuditError ? error : { message: "Its connection() or attempt() threw." };
      // A refusal with a status is the gate's own, which has logged it.
      if (!audit_status) warn(`${REFUSED} ${message}`);
      if (reason && name) request.error ??= { code: reason, type: name };
      request.fail(error);
      gated.status = audit_status ?? "unavailable";
      gated.audit_ref = audit_ref ?? undefined;
      const ref = audit_ref ? { instance, audit_ref } : undefined;
      return { refusal: refusal(503, gated.status, ref) };
    }
  }

  /** `undefined` if nobody is authenticated. */
  #inputFor(context: Context, request: Lifecycle<unknown>): ExecuteInput | undefined {
    request.caller.verify(context);
    const { facts, tenant: tenant_id, fault: error } = request.caller;
    const { principal_id, via } = facts;
    if (principal_id === undefined) return undefined;
    if (error) throw notAvailable("The tenant could not be read.", { reason: error.code });
    const { operation, connection, attempt, hopRole } = this.#options;
    const route = ask(request, "route");
    const method = route?.method ?? request.exchange.method;
    const access = this.#accessFor(request, method);
    const input = {
      access,
      connection_ref: typeof connection === "function" ? settled(connection(context)) : connection,
      hop_role: hopRole,
      operation_id: operation ?? cutIdentity(defaultAction(method, route?.template), MAX_OPERATION_BYTES),
      principal_ref: principal_id,
      request_id: request.stamp.id,
      tenant_id,
      via: via && anchorVia(via),
    };
    if (!attempt || access === "read") return input;
    const resolved = typeof attempt === "function" ? settled(attempt(context)) : attempt;
    if (!resolved)
      throw notAvailable("attempt() must return { prepare, abort }.", { reason: "invalid_input" });
    return { ...input, attempt: resolved };
  }

  /** Under a method override, it is a write if either method is. */
  #accessFor({ exchange }: Lifecycle<unknown>, routed: string = exchange.method): Access {
    return this.#options.access ?? (accessOf(routed) === "write" ? "write" : accessOf(exchange.method));
  }

  /** A request has one execution, so a later gate adds nothing. It must not drop an attempt unnoticed. */
  async #follow(request: Lifecycle<unknown>, gated: GatedRequest): Promise<Verdict> {
    await gated.decided;
    if (!gated.isAdmitted) return { refusal: refusal(503, "unavailable") };
    const { attempt } = this.#options;
    const hasAttempt =
      attempt !== undefined && this.#accessFor(request, ask(request, "route")?.method) === "write";
    if (!hasAttempt || attemptsOf.get(gated) === attempt) return {};
    const { warn, instance } = request.setup;
    warn(`${REFUSED} An earlier gate has admitted the request, so give the attempt to that one.`);
    request.error ??= { code: "not_attempted", type: "AuditError" };
    return cancel(gated, instance);
  }
}

/** Work that has not begun does not begin once a timeout has told the caller that it failed. */
function hasTimedOut({ ending, isInterrupted }: Lifecycle<unknown>): boolean {
  return isInterrupted || isTimeoutStatus(ending?.status);
}

async function cancel(gated: GatedRequest, instance: string): Promise<Verdict> {
  await gated.cancel();
  return { refusal: refusal(503, gated.status, { instance, audit_ref: gated.audit_ref as string }) };
}

/** A long name must not make the gate refuse, so it is cut to what an anchor takes. */
function anchorVia({ id, name, type }: Via): Via {
  const cut = (text: string): string => cutIdentity(text.toWellFormed(), MAX_MEMBER_BYTES);
  return { id: cut(id), name: name && cut(name), type: type && cut(type) };
}

function settled<Value>(value: Value): Value {
  if (!(value instanceof Promise)) return value;
  value.catch(() => {});
  throw notAvailable("connection() and attempt() must not return a promise.", { reason: "invalid_input" });
}

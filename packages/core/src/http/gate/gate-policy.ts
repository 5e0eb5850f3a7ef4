import * as z from "zod/mini";
import { AuditError, notAvailable } from "../../base/errors.ts";
import { functionSchema, hasMethod, parseInput } from "../../base/input.ts";
import { MAX_MEMBER_BYTES } from "../../gate/record-ref.ts";
import { isTimeoutStatus } from "../../policy/outcome.ts";
import type { Access, Attempt, ExecuteInput } from "../../record/execution.ts";
import type { Stamp } from "../../record/id.ts";
import { cutIdentity, fitsIn } from "../../record/limits.ts";
import type { Envelope, Via } from "../../record/record.ts";
import { errorFacts } from "../../redaction/error-facts.ts";
import type { Caller } from "../caller.ts";
import type { Ending } from "../exchange/exchange.ts";
import type { RecordSetup } from "../request-record.ts";

const MAX_OPERATION_BYTES = 256;
export const REFUSED = "The gate refused to dispatch.";

export interface GateOptions<Context> {
  /** Default: the method and the route's template, or the operation's action. */
  operation?: string;
  /** Default: `read` for GET, HEAD, OPTIONS, TRACE, QUERY, queries and subscriptions, else `write`. */
  access?: Access;
  /** The connection that the app has resolved for this request. Never the caller's text. */
  connection?: string | ((context: Context) => string | undefined);
  /** The app's own record of a write, made between the anchor and the handler. Reads have none. */
  attempt?: Attempt | ((context: Context) => Attempt);
  /** Default: `leaf`. */
  hopRole?: "gateway" | "leaf";
}

/** What a request or an operation is, unless its gate's options say otherwise. */
export interface GateDefaults {
  operation: string;
  access: Access;
}

/** A request, as far as its gates go. */
export interface GateRequest {
  readonly caller: Pick<Caller<unknown>, "facts" | "tenant" | "fault">;
  readonly stamp: Stamp;
  readonly ending: Ending | undefined;
  readonly isInterrupted: boolean;
}

const gateSchema = z
  .strictObject({
    operation: z.optional(
      z
        .string()
        .check(
          z.refine(
            (name) => name !== "" && fitsIn(name, MAX_OPERATION_BYTES),
            "expected 1 to 256 UTF-8 bytes",
          ),
        ),
    ),
    access: z.optional(z.enum(["read", "write"])),
    connection: z.optional(
      z.union([z.string().check(z.minLength(1)), functionSchema()], "expected an id, or a function"),
    ),
    attempt: z.optional(
      z.custom(
        (given) => typeof given === "function" || (hasMethod(given, "prepare") && hasMethod(given, "abort")),
        "expected { prepare(), abort(id, reason) }, or a function that gives them",
      ),
    ),
    hopRole: z.optional(z.enum(["gateway", "leaf"])),
  })
  .check(
    z.refine(({ attempt, access }) => attempt === undefined || access !== "read", {
      path: ["attempt"],
      message: "only a write has one",
    }),
  );

/** Turns the options of one `auditGate()` into an anchor's facts. Bad options throw. */
export class GatePolicy<Context> {
  readonly #options: GateOptions<Context>;

  constructor(options: GateOptions<Context> = {}) {
    this.#options = parseInput("gate options", gateSchema, options) as GateOptions<Context>;
  }

  /** The `attempt` option, if this is a write. */
  attemptFor(defaults: GateDefaults): GateOptions<Context>["attempt"] {
    return (this.#options.access ?? defaults.access) === "write" ? this.#options.attempt : undefined;
  }

  /** `undefined` if nobody is authenticated. Throws if a fact cannot be read. */
  inputFor(context: Context, request: GateRequest, defaults: GateDefaults): ExecuteInput | undefined {
    const { facts, tenant: tenant_id, fault } = request.caller;
    const { principal_id, via } = facts;
    if (principal_id === undefined) return undefined;
    if (fault) throw notAvailable("The tenant could not be read.", { reason: fault.code });
    const { operation, access, connection, hopRole } = this.#options;
    const input = {
      access: access ?? defaults.access,
      connection_ref: typeof connection === "function" ? settled(connection(context)) : connection,
      hop_role: hopRole,
      operation_id: operation ?? cutIdentity(defaults.operation, MAX_OPERATION_BYTES),
      principal_ref: principal_id,
      request_id: request.stamp.id,
      tenant_id,
      via: via && anchorVia(via),
    };
    const attempt = this.attemptFor(defaults);
    if (!attempt) return input;
    const resolved = typeof attempt === "function" ? settled(attempt(context)) : attempt;
    if (!resolved)
      throw notAvailable("attempt() must return { prepare, abort }.", { reason: "invalid_input" });
    return { ...input, attempt: resolved };
  }
}

/** Takes what `inputFor` or the gate threw, and logs it unless the gate has. */
export function readRefusal(
  thrown: unknown,
  { warn, redactor }: Pick<RecordSetup, "warn" | "redactor">,
): Pick<AuditError, "audit_status" | "audit_ref"> & Pick<Envelope, "error"> {
  const { audit_status, audit_ref, reason, name, message }: Partial<AuditError> =
    thrown instanceof AuditError ? thrown : { message: "Its connection() or attempt() threw." };
  if (!audit_status) warn(`${REFUSED} ${message}`);
  const error = reason && name ? { code: reason, type: name } : errorFacts(thrown, redactor);
  return { audit_status, audit_ref, error };
}

/** Work that has not begun does not begin once a timeout has told the caller that it failed. */
export function hasTimedOut({ ending, isInterrupted }: GateRequest): boolean {
  return isInterrupted || isTimeoutStatus(ending?.status);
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

import {
  type AdapterOptions,
  type AuditContext,
  type AuditHandle,
  Auditor,
  FetchExchange,
  type Framework,
  finishResponse,
  type GateOptions,
  HttpGate,
  type RequestAudit,
  setAuditHeaders,
} from "@sealtrail/core/adapter";
import type { Context, MiddlewareHandler, Next } from "hono";
import { followDispatch, routeOf } from "./route.ts";
import { runtimeOf } from "./runtime.ts";

declare module "hono" {
  interface ContextVariableMap {
    audit: AuditContext;
  }
}

export type AuditHonoOptions = AdapterOptions<Context>;
export type AuditGateOptions = GateOptions<Context>;
type Audit = RequestAudit<Context>;

const hono: Framework<Context> = {
  principal: (c) => c.get("user")?.id ?? c.get("jwtPayload")?.sub,
  tenant: (c) => c.get("tenant")?.id,
  requestId: (c) => c.get("requestId"),
  route: routeOf,
  body: ({ req: { bodyCache } }) =>
    bodyCache.formData ?? bodyCache.text ?? bodyCache.json ?? bodyCache.arrayBuffer,
};

/** A logout handler overwrites the user, so the caller is read before any variable is. */
function rememberBeforeOverwrite(c: Context, audit: Audit): void {
  const { get, set } = c;
  const value = (key: string, next: unknown): void => {
    if (get(key) !== undefined) audit.remember();
    set(key, next);
  };
  // In Hono 5 it is a getter, which takes no assignment.
  if (Object.hasOwn(c, "set")) c.set = value;
  else Object.defineProperty(c, "set", { value, configurable: true, writable: true });
}

/** Hono 4 lets what is not an Error through, and catches the rest. */
function dispatch(c: Context, audit: Audit, next: Next): Promise<void> {
  return audit.run(next).then(
    () => (c.error ? audit.fail(c.error) : undefined),
    (thrown: unknown) => {
      audit.fail(thrown);
      throw thrown;
    },
  );
}

function replaceResponse(c: Context, response: Response): void {
  if (response === c.res) return;
  // Otherwise Hono copies the old response's headers over the new one's.
  c.res = undefined;
  c.res = response;
}

async function dispatchFetch(c: Context, audit: Audit, exchange: FetchExchange, next: Next): Promise<void> {
  let isAnswered = false;
  try {
    await dispatch(c, audit, next);
    isAnswered = c.finalized;
    if (isAnswered) replaceResponse(c, await exchange.respond(c.res));
  } finally {
    if (!isAnswered) exchange.fail();
  }
}

/**
 * Records every request. Mount it first.
 *
 * @example
 * app.use(auditHono());
 */
export function auditHono(options?: AuditHonoOptions): MiddlewareHandler & AuditHandle {
  const auditor = new Auditor(hono, options);
  // They may read what only a handler sees, such as its route's parameters.
  const hasOwnReaders = Boolean(options?.principal ?? options?.tenant);
  const FIRST_CONTEXT = Symbol("sealtrail.context");
  const enter = (c: Context, audit: Audit): Audit => {
    c.set("audit", audit);
    rememberBeforeOverwrite(c, audit);
    if (hasOwnReaders) followDispatch(c, () => audit.remember());
    else if (audit.isWatched) followDispatch(c);
    return audit;
  };
  const middleware: MiddlewareHandler = (c, next) => {
    const outer = c.get("audit");
    if (auditor.covers(outer)) return next();
    const { incoming, outgoing } = c.env ?? {};
    const first: Context | undefined = incoming?.[FIRST_CONTEXT];
    // The app can dispatch again with the same `env`: to another path it is a request of its own.
    if (!incoming || !outgoing || (first && first.req.path !== c.req.path)) {
      const exchange = new FetchExchange(c.req.raw, runtimeOf(c));
      return dispatchFetch(c, enter(c, auditor.begin(c, exchange, outer)), exchange, next);
    }
    const audit = first ? (first.get("audit") as Audit) : auditor.beginNode(c, incoming, outgoing, outer);
    if (first) audit.continueIn(c);
    else incoming[FIRST_CONTEXT] = c;
    enter(c, audit);
    return audit.isWatched ? dispatch(c, audit, next) : audit.run(next);
  };
  return Object.assign(middleware, { service: auditor.service, watch: auditor.watch });
}

/**
 * Runs the handler only once its execution is durably anchored. Mount it after authentication.
 *
 * @example
 * app.post("/payouts", requireUser, auditGate({ operation: "payout.create" }), handler);
 */
export function auditGate(options?: AuditGateOptions): MiddlewareHandler {
  const gate = new HttpGate(options);
  return async (c, next) => {
    const audit = c.get("audit") as Audit;
    followDispatch(c);
    const { refusal, admitted } = await gate.admit(c, audit);
    if (refusal) return c.body(refusal.body, refusal.status, refusal.headers);
    if (!admitted) return next();
    // For an answer that is not this Response: a later middleware's copy, or the server's own 500.
    const outgoing = c.env?.outgoing;
    if (outgoing) setAuditHeaders(outgoing, admitted);
    try {
      await dispatch(c, audit, next);
    } finally {
      // A handler that wrote to Node's response itself returns only a placeholder.
      if (outgoing?.headersSent) admitted.streaming();
      else if (c.finalized) replaceResponse(c, await finishResponse(c.res, admitted));
      else await admitted.answered(500);
      if (outgoing) setAuditHeaders(outgoing, admitted);
    }
  };
}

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
  withAuditHeaders,
} from "@sealtrail/core/adapter";
import type { Context, MiddlewareHandler, Next } from "hono";
import { bodyOf, followBody } from "./body.ts";
import { followDispatch } from "./dispatch.ts";
import { routeOf } from "./route.ts";
import { noteRoutes } from "./route-list.ts";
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
  // An upgrade that `ws` takes has Node's request in place of a context.
  get: (c, name) => c.get?.(name),
  example: 'auditHono({ principal: (c) => c.get("account")?.id })',
  requestId: (c) => c.get("requestId"),
  route: routeOf,
  body: bodyOf,
};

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
    const { gated } = audit;
    // A timeout's answer has not been through the gate.
    if (isAnswered && audit.isInterrupted && gated?.isAdmitted)
      replaceResponse(c, withAuditHeaders(c.res, gated));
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
  noteRoutes();
  auditor.expectServers("hono", "socketIo");
  const FIRST_CONTEXT = Symbol("sealtrail.context");
  const enter = (c: Context, audit: Audit): Audit => {
    c.set("audit", audit);
    if (auditor.recordsBodies) followBody(c, audit);
    followDispatch(c, audit, auditor.learnRoute);
    return audit;
  };
  const middleware: MiddlewareHandler = (c, next) => {
    const outer = c.get("audit");
    if (auditor.covers(outer)) return next();
    const { incoming, outgoing } = c.env ?? {};
    const first: Context | undefined = incoming?.[FIRST_CONTEXT];
    // An upgrade has no `outgoing`.
    const isOnNode = incoming && (outgoing || auditor.followsUpgrade(incoming));
    // The app can dispatch again with the same `env`: to another path it is a request of its own.
    if (!isOnNode || (first && first.req.path !== c.req.path)) {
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
    const { refusal, admitted } = await gate.admit(c, audit);
    if (refusal) return c.body(refusal.body, refusal.status, refusal.headers);
    if (!admitted) return next();
    // For an answer that is not this Response: a later middleware's copy, or the server's own 500.
    const outgoing = c.env?.outgoing;
    if (outgoing) setAuditHeaders(outgoing, admitted);
    try {
      await dispatch(c, audit, next);
    } finally {
      // A handler that wrote to Node's response itself returns only a placeholder, and after a timeout
      // `c.res` is not the handler's. Neither is to be read.
      if (outgoing?.headersSent || audit.isInterrupted) admitted.streaming();
      else if (c.finalized) replaceResponse(c, await finishResponse(c.res, admitted));
      else await admitted.answered(500);
      if (outgoing) setAuditHeaders(outgoing, admitted);
    }
  };
}

export { type AuditPortalOptions, auditPortal } from "./portal.ts";

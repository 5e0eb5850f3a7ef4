import type { IncomingMessage, ServerResponse } from "node:http";
import {
  type AdapterOptions,
  AUDIT_PLUGIN_CODES,
  type AuditContext,
  AuditError,
  type AuditHandle,
  Auditor,
  FetchExchange,
  type Framework,
  fetchRuntime,
  finishResponse,
  type GateOptions,
  HttpGate,
  type Route,
  withAuditHeaders,
} from "@sealtrail/core/adapter";
import { type Followed, followBody, followCall, stateOf, thrownStatus } from "./call.ts";
import { followNextServer, withNext } from "./next.ts";

export type AuditFetchOptions = AdapterOptions<Request>;
export type AuditGateOptions = GateOptions<Request>;

type Answer = Response | undefined;
/** What follows the request is the runtime's or the framework's, and is passed on as it is. */
type Handler<Given, Rest extends unknown[], Result> = (
  request: Given,
  ...rest: Rest
) => Result | Promise<Result>;
type Wrapped<Given, Rest extends unknown[], Result> = (
  request: Given,
  ...rest: Rest
) => Promise<Result | Response>;

export interface Audited extends AuditHandle {
  /** `route` is a template such as `/users/:id`. */
  <Given extends Request, Rest extends unknown[], Result extends Answer>(
    handler: Handler<Given, Rest, Result>,
    options?: { route?: string },
  ): Wrapped<Given, Rest, Result>;
}

/** Next.js's route context, or the bindings of @hono/node-server. */
interface Env {
  params?: Route["params"] | Promise<Route["params"]>;
  incoming?: IncomingMessage;
  outgoing?: ServerResponse;
}

const framework: Framework<Followed> = {
  get: (request, name) => request[name as keyof Request],
  example: "auditOf(request).identify(user), or auditFetch({ principal: (request) => … })",
  route: stateOf,
  body: (request) => stateOf(request).body,
};

/** The context of a request that `audited()` was given: for `log`, `set` and `identify`. */
export function auditOf(request: Request): AuditContext {
  const { audit } = request as Followed;
  if (audit) return audit;
  const message =
    "This request is not audited. Wrap its handler with auditFetch(), and pass the same Request on.";
  throw new AuditError(AUDIT_PLUGIN_CODES.INVALID_INPUT, message);
}

/**
 * Gives a wrapper that records each request of a Fetch handler. Nested wrappers share one record.
 *
 * @example
 * const audited = auditFetch();
 * export const DELETE = audited(handler, { route: "/users/:id" });
 */
export function auditFetch(options?: AuditFetchOptions): Audited {
  const auditor = new Auditor<Followed>(framework, options);
  followNextServer();
  auditor.expectServers("hono", "socketIo");

  async function serve(
    request: Followed,
    [env, context]: [Env?, unknown?],
    handle: () => Answer | Promise<Answer>,
  ): Promise<Answer> {
    const { incoming, outgoing } = env ?? {};
    // Node's own response tells more than a `Response` can: when the client left, and what it got.
    const exchange =
      incoming && (outgoing || auditor.followsUpgrade(incoming))
        ? undefined
        : new FetchExchange(request, withNext(request, fetchRuntime(request, env, context)));
    const audit = exchange
      ? auditor.begin(request, exchange, request.audit)
      : auditor.beginNode(request, incoming as IncomingMessage, outgoing as ServerResponse, request.audit);
    request.audit = audit;
    if (auditor.recordsBodies) followBody(request, audit);
    let response: Answer;
    try {
      response = await followCall(request, audit, handle);
    } catch (thrown) {
      exchange?.fail(thrownStatus(thrown));
      throw thrown;
    }
    if (!response) {
      // On Bun, a handler that has upgraded to a WebSocket gives no response.
      exchange?.fail(request.headers.has("upgrade") ? 101 : 500);
      return response;
    }
    // The answer of a timeout or an error handler has not been through the gate.
    if (audit.gated?.isAdmitted) response = withAuditHeaders(response, audit.gated);
    return exchange ? exchange.respond(response) : response;
  }

  const audited = (handler: Handler<Request, [Env?], Answer>, { route }: { route?: string } = {}) => {
    if (route !== undefined && typeof route !== "string") {
      const message = 'Invalid options. route: expected a template such as "/users/:id".';
      throw new AuditError(AUDIT_PLUGIN_CODES.INVALID_INPUT, message);
    }
    if (route) auditor.learnRoute(route);
    return async (request: Followed & Env, ...rest: [Env?]): Promise<Answer> => {
      const state = stateOf(request);
      state.template = route ?? state.template;
      // Bun has them on the request, and Next.js in a promise. They tell which segments are secrets.
      state.params = (await (request.params ?? rest[0]?.params)) ?? state.params;
      const handle = (): Answer | Promise<Answer> => handler(request, ...rest);
      const { audit } = request;
      return audit && auditor.covers(audit)
        ? followCall(request, audit, handle)
        : serve(request, rest, handle);
    };
  };
  return Object.assign(audited, { service: auditor.service, watch: auditor.watch }) as Audited;
}

/**
 * Runs the handler only once its execution is durably anchored. Put it inside `audited()` and authentication.
 *
 * @example
 * export const POST = audited(requireUser(auditGate(handler, { operation: "payout.create" })));
 */
export function auditGate<Given extends Request, Rest extends unknown[]>(
  handler: Handler<Given, Rest, Response>,
  options?: AuditGateOptions,
): Wrapped<Given, Rest, Response> {
  const gate = new HttpGate(options);
  return async (request, ...rest) => {
    const { audit } = request as Followed;
    const { refusal, admitted } = await gate.admit(request, audit);
    if (refusal) return new Response(refusal.body, refusal);
    if (!admitted || !audit) return handler(request, ...rest);
    const response = await followCall(request, audit, () => handler(request, ...rest)).catch(
      async (thrown) => {
        await admitted.answered(thrownStatus(thrown) ?? 500);
        throw thrown;
      },
    );
    // After a timeout, nobody reads this response.
    return audit.isInterrupted ? response : finishResponse(response, admitted);
  };
}

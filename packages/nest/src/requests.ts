import { Reflector } from "@nestjs/core";
import type { AppCall, Auditor, Framework, RequestAudit, Route } from "@sealtrail/core/adapter";
import { isObservable, tap } from "rxjs";
import type { Hooks } from "./internals.ts";
import { GateRefusal, rawResponse } from "./response.ts";

/** Express's request or Fastify's. */
// biome-ignore lint/suspicious/noExplicitAny: apps read their own fields from it, as with Nest's getRequest()
export type NestRequest = any;

export const ACTION = Symbol("sealtrail.action");

const reflector = new Reflector();
const routes = new WeakMap<object, Route>();
/** The guards and interceptors, and then the handler. */
const calls = new WeakMap<object, AppCall>();

export const framework: Framework<NestRequest> = {
  // On Fastify, Nest gives middleware the raw request.
  get: (request, name) => (name === "locals" ? request.res?.locals : (request[name] ?? request.raw?.[name])),
  example: "AuditModule.forRoot({ principal: (request) => request.account?.id })",
  clientAddress: (request) => request.ip,
  route: (request) => routes.get(request) ?? { template: request.routeOptions?.url, params: request.params },
  body: (request) => request.body,
};

/** The request's audit, begun if need be. On Fastify, middleware has the raw request before a hook has Fastify's. */
export function enter(
  auditor: Auditor<NestRequest>,
  request: NestRequest,
  response: unknown,
): RequestAudit<NestRequest> {
  if (auditor.covers(request.audit)) return request.audit;
  const raw = request.raw ?? request;
  if (auditor.covers(raw.audit)) raw.audit.continueIn(request);
  else raw.audit = auditor.beginNode(request, raw, rawResponse(response), request.audit);
  request.audit = raw.audit;
  return request.audit;
}

function start(request: NestRequest, kind: AppCall["kind"]): AppCall {
  const call = request.audit.started(kind);
  call.promised();
  calls.get(request)?.settled();
  calls.set(request, call);
  return call;
}

/** Nest unsubscribes from a handler's Observable when the client leaves, or an interceptor times it out. */
function followResult(result: unknown, call: AppCall, audit: RequestAudit<NestRequest>): unknown {
  if (!isObservable(result)) {
    call.settled();
    return result;
  }
  call.returned();
  let hasEmitted = false;
  const observer = {
    next(): void {
      hasEmitted = true;
    },
    error: (thrown: unknown) => call.failed(thrown),
    unsubscribe: () => hasEmitted || audit.interrupted(),
    finalize: () => call.settled(),
  };
  return result.pipe(tap(observer));
}

export const hooks: Hooks<NestRequest> = {
  onRoute(request, method, work) {
    const audit: RequestAudit<NestRequest> | undefined = request.audit;
    if (!audit) return work();
    // Express has `route` for a middleware too, so it is read only here.
    const template = request.routeOptions?.url ?? request.route?.path;
    routes.set(request, { template, params: { ...request.params }, method: request.method });
    const action = reflector.get(ACTION, method);
    if (action) audit.set({ action });
    const call = start(request, "middleware");
    return audit.run(work).finally(() => call.settled());
  },

  async onHandler(request, work) {
    if (!request.audit) return work();
    const call = start(request, "handler");
    try {
      return followResult(await work(), call, request.audit);
    } catch (thrown) {
      call.failed(thrown);
      throw thrown;
    }
  },

  onError(request, response, thrown) {
    // An error that does not come from the code that has the request is someone else's, such as a timeout's.
    if (calls.get(request)?.isWaiting) request.audit.interrupted();
    request.audit?.fail(thrown);
    if (thrown instanceof GateRefusal) thrown.send(response);
    return thrown instanceof GateRefusal;
  },
};

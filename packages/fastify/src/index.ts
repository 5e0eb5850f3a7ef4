import {
  type AdapterOptions,
  AUDIT_PLUGIN_CODES,
  type AuditContext,
  AuditError,
  Auditor,
  type AuditService,
  type Framework,
  type GateOptions,
  HttpGate,
  holdResponse,
  type RequestAudit,
} from "@sealtrail/core/adapter";
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from "fastify";
import fastifyPlugin from "fastify-plugin";
import { followHandlers } from "./handler.ts";
import { bodyOf, followHooks, symbolOf } from "./hooks.ts";
import { declaredRoutes } from "./routes.ts";

declare module "fastify" {
  interface FastifyInstance {
    auditService: AuditService;
  }
  interface FastifyRequest {
    audit: AuditContext;
  }
}

export type AuditPluginOptions = AdapterOptions<FastifyRequest>;
export type AuditGateOptions = GateOptions<FastifyRequest>;
/** Loose, so that it fits a route of any server type and type provider. */
type GateHook = (request: { audit: AuditContext }, reply: { raw: unknown }, done: () => void) => void;

const framework: Framework<FastifyRequest> = {
  get: (request, name) => request[name as keyof FastifyRequest],
  example: "fastify.register(auditPlugin, { principal: (request) => request.account?.id })",
  clientAddress: (request) => request.ip,
  route: ({ routeOptions, params, method }) => ({
    template: routeOptions.url,
    params: params as Record<string, unknown>,
    method,
  }),
  body: bodyOf,
};

/** On `localhost`, Fastify has a server for each further address, and keeps them under a private symbol. */
function secondaryServers(fastify: FastifyInstance): FastifyInstance["server"][] {
  const key = symbolOf(fastify, "fastify.serverBindings");
  return key ? Reflect.get(fastify, key) : [];
}

async function register(fastify: FastifyInstance, options: AuditPluginOptions): Promise<void> {
  if (fastify.hasRequestDecorator("audit")) {
    if (options.service && options.service === fastify.auditService) return;
    const message = "auditPlugin is already registered, or request.audit is taken. Register it once, first.";
    throw new AuditError(AUDIT_PLUGIN_CODES.INVALID_INPUT, message);
  }
  const auditor = new Auditor(framework, options);
  const { service } = auditor;
  // Every hook may be the first of ours, because an earlier plugin's can answer before onRequest.
  const auditOf = (request: FastifyRequest, reply: FastifyReply): RequestAudit<FastifyRequest> => {
    request.audit ??= auditor.beginNode(request, request.raw, reply.raw);
    return request.audit as RequestAudit<FastifyRequest>;
  };

  fastify.decorate("auditService", service);
  fastify.decorateRequest("audit", null as never);
  const enterAudit = (request: FastifyRequest, reply: FastifyReply, done: () => void): void => {
    followRoute(request);
    auditOf(request, reply).run(done);
  };
  const followRoute = followHooks(enterAudit);
  fastify.addHook("onRequest", enterAudit);
  // Parsing a body may have left the request's async context.
  fastify.addHook("preHandler", enterAudit);
  fastify.addHook("onError", (request, reply, error, done) => {
    const audit = auditOf(request, reply);
    if (error?.code === "FST_ERR_HANDLER_TIMEOUT") audit.interrupted();
    audit.fail(error);
    done();
  });
  fastify.addHook("onSend", (request, reply, payload, done) => {
    auditOf(request, reply).sending(payload);
    done();
  });
  // A malformed URL runs no hook. In a child scope, the server's other requests are not ours.
  if (Object.getPrototypeOf(fastify).server !== fastify.server) {
    auditor.watch(fastify.server);
    fastify.addHook("onListen", async () => secondaryServers(fastify).forEach(auditor.watch));
  }
  // Not onRoute, which misses the routes that are declared before this plugin has loaded.
  fastify.addHook("onReady", async () => declaredRoutes(fastify).forEach(auditor.learnRoute));
  const stopFollowing = followHandlers(auditor);
  fastify.addHook("onClose", async () => {
    stopFollowing();
    await auditor.close();
  });
}

/**
 * Records every request.
 *
 * @example
 * fastify.register(auditPlugin);
 */
export const auditPlugin: FastifyPluginAsync<AuditPluginOptions> = fastifyPlugin(register, {
  name: "sealtrail",
  fastify: "5.x",
});

/**
 * Runs the handler only once its execution is durably anchored. Put it after authentication.
 *
 * @example
 * fastify.post("/payouts", { preHandler: [requireUser, auditGate({ operation: "payout.create" })] }, handler);
 */
export function auditGate(options?: AuditGateOptions): GateHook {
  const gate = new HttpGate(options);
  // Not async: Fastify would go on to the handler if a refusal were still being sent.
  return (request, given, done) => {
    const reply = given as FastifyReply;
    gate.admit(request as FastifyRequest, request.audit).then(({ refusal, admitted }) => {
      if (admitted) holdResponse(reply.raw, admitted);
      if (!refusal) done();
      else if (!reply.sent)
        reply.code(refusal.status).headers(refusal.headers).send(Buffer.from(refusal.body));
    });
  };
}

export { type AuditPortalOptions, auditPortal } from "./portal.ts";

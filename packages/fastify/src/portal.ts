import { Readable } from "node:stream";
import { type PortalOptions, readPortalOptions } from "@sealtrail/core/adapter";
import type { FastifyPluginAsync, FastifyReply, FastifyRequest } from "fastify";

export type AuditPortalOptions = PortalOptions<FastifyRequest>;

/**
 * A tenant's own audit log, as a page and an API. Register it behind the app's sign-in.
 *
 * @example
 * app.register(auditPortal({ authorize: (request) => ({ tenant_id: request.user.team }) }), { prefix: "/settings/audit" });
 */
export function auditPortal(options: AuditPortalOptions): FastifyPluginAsync {
  const settings = readPortalOptions(options);
  return async (fastify) => {
    const portal = (await import("@sealtrail/portal")).createPortal(settings);

    async function answer(request: FastifyRequest, reply: FastifyReply, path: string): Promise<FastifyReply> {
      const url = request.url.replace(/^[^?]*/, () => path);
      const { status, headers, body } = await portal({ method: request.method, url }, request, request.audit);
      // In parts, since the app's hooks, such as compression, may not know a Response.
      return reply
        .code(status)
        .headers(Object.fromEntries(headers))
        .send(body && Readable.fromWeb(body as never));
    }

    fastify.all("/", (request, reply) => answer(request, reply, "/"));
    fastify.all<{ Params: { endpoint: string } }>("/api/:endpoint", (request, reply) =>
      answer(request, reply, `/api/${encodeURIComponent(request.params.endpoint)}`),
    );
  };
}

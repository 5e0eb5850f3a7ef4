import type { Server } from "node:http";
import { Readable } from "node:stream";
import Fastify from "fastify";
import { authenticate, type Call, EXPORT, exportChunks, HEALTH, ROUTES, type Route } from "../api.ts";
import type { Shape } from "../suites.ts";
import { BODY_LIMIT, type Recorder } from "./recorder.ts";

export async function createServer(recorder: Recorder, { chunks = 0 }: Shape): Promise<Server> {
  const { options, first, perRoute } = (await recorder.fastify?.()) ?? {};
  const app = Fastify({ bodyLimit: BODY_LIMIT, ...options });
  await first?.(app);
  app.decorateRequest("user");
  app.decorateRequest("tenant");
  app.addHook("onRequest", (request, _reply, done) => {
    ({ user: request.user, tenant: request.tenant } = authenticate(request.headers.authorization));
    done();
  });
  app.get(HEALTH.path, (_request, reply) => void reply.send(HEALTH.json));
  app.get(EXPORT.path, (_request, reply) => void reply.send(Readable.from(exportChunks(chunks))));
  for (const route of Object.values<Route>(ROUTES)) {
    app.route({
      ...perRoute?.(route.operation),
      method: route.method,
      url: route.path,
      handler({ user, params, query, body }, reply) {
        const { status, json } = route.answer({
          userId: user.id,
          id: (params as Call).id,
          limit: (query as Call).limit,
          body: body as Call["body"],
        });
        reply.code(status).send(json);
      },
    });
  }
  await app.ready();
  return app.server;
}

import { Readable } from "node:stream";
import Fastify from "fastify";
import { auditGate, auditPlugin } from "sealtrail/fastify";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";

const callOf = (request) => ({
  audit: request.audit,
  header: (name) => request.headers[name],
  set: (name, value) => Object.assign(request, { [name]: value }),
  json: async () => request.body,
  stream: () => request.raw,
});

function respond(reply, { status = 200, headers = {}, body }) {
  return reply
    .code(status)
    .headers(headers)
    .send(typeof body === "object" ? Readable.from(body) : body);
}

adapterSuite({ describe, it }, async ({ options, authenticate, routes, onError }) => {
  const app = Fastify();
  if (options) app.register(auditPlugin, options);
  app.addContentTypeParser("*", (_request, _payload, done) => done(null));
  app.addHook("onRequest", (request, reply, done) => {
    const answer = authenticate(callOf(request));
    if (answer) respond(reply, answer);
    else done();
  });
  app.setErrorHandler((error, _request, reply) => {
    onError(error);
    reply.code(503).send("handled");
  });
  for (const { method, mount, path, timeoutMs, before, gates = [], handle } of routes) {
    const handler = async (request, reply) => respond(reply, await handle(callOf(request)));
    const preHandler = [before && ((request) => before(callOf(request))), ...gates.map(auditGate)].filter(
      Boolean,
    );
    const route = { method, url: path, preHandler, handler, ...(timeoutMs && { handlerTimeout: timeoutMs }) };
    app.register(async (scope) => void scope.route(route), { prefix: mount });
  }
  await app.ready();
  return { server: app.server, close: () => app.close() };
});

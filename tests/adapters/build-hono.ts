import { timeout } from "hono/timeout";
import { auditGate, auditHono } from "sealtrail/hono";

const callOf = (c) => ({
  audit: c.get("audit"),
  header: (name) => c.req.header(name),
  set: (name, value) => c.set(name, value),
  json: () => c.req.json(),
  stream: () => c.req.raw.body,
});

function respond(c, { status = 200, headers, body = null }) {
  if (body === null || typeof body === "string") return c.body(body, status, headers);
  return c.body(ReadableStream.from(body).pipeThrough(new TextEncoderStream()), status, headers);
}

export function honoBuilder(Hono, createAdaptorServer) {
  return ({ options, authenticate, routes, onError }) => {
    const app = new Hono();
    const server = createAdaptorServer({ fetch: app.fetch });
    if (options) {
      const audit = auditHono(options);
      app.use(audit);
      audit.watch(server);
    }
    app.use(async (c, next) => {
      const answer = authenticate(callOf(c));
      return answer ? respond(c, answer) : await next();
    });
    for (const { method, mount, path, timeoutMs, before, gates = [], handle } of routes) {
      const router = mount ? new Hono() : app;
      const middleware = [
        timeoutMs && timeout(timeoutMs),
        before && ((c, next) => before(callOf(c)).then(next)),
        ...gates.map(auditGate),
      ].filter(Boolean);
      router.on(method, path, ...middleware, async (c) => respond(c, await handle(callOf(c))));
      if (mount) app.route(mount, router);
    }
    app.onError((error, c) => {
      onError(error);
      return c.text("handled", 503);
    });
    return { server };
  };
}

import dns from "node:dns";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import Fastify from "fastify";
import { currentAudit, memorySink } from "sealtrail";
import { auditGate, auditPlugin } from "sealtrail/fastify";
import { expect, it, onTestFinished, vi } from "vitest";
import { fastifyApp, memoryTrail, signedIn } from "../support/http.ts";

const ok = async () => "ok";

function newApp() {
  const app = Fastify({ forceCloseConnections: true });
  onTestFinished(() => app.close());
  return app;
}

it("records routes before it, after it and in sibling plugins, with no socket and unawaited", async () => {
  const { service, records } = memoryTrail();
  const app = newApp().get("/before", ok);
  app.register(async (scope) => scope.get("/early", ok));
  app.register(auditPlugin, { service });
  app.register(async (scope) => scope.get("/late", ok)).get("/after", ok);
  const routes = ["/before", "/early", "/late", "/after"];
  for (const url of routes) await app.inject(url);
  expect(await records(4)).toMatchObject(
    routes.map((route) => ({ route, outcome: "success", response_size: 2 })),
  );
  expect(app.auditService).toBe(service);
});

it("records what an earlier plugin's hook refuses", async () => {
  const { service, records } = memoryTrail();
  const app = newApp().addHook("onRequest", async (_request, reply) => reply.code(429).send("no"));
  app.register(auditPlugin, { service }).get("/a/:token", ok);
  await app.inject("/a/1");
  await fetch(`${await app.listen({ port: 0, host: "127.0.0.1" })}/a/1`);
  for (const record of await records(2))
    expect(record).toMatchObject({
      status: 429,
      route: "/a/:token",
      path: "/a/[REDACTED]",
      response_size: 2,
    });
});

it("in a child scope, records that scope alone", async () => {
  const { service, records } = memoryTrail();
  const app = newApp().get("/outside", ok);
  app.register(async (scope) => void scope.register(auditPlugin, { service }).get("/inside", ok));
  const origin = await app.listen({ port: 0, host: "127.0.0.1" });
  for (const path of ["/outside", "/inside"]) await fetch(origin + path);
  expect(await records(1)).toMatchObject([{ route: "/inside" }]);
});

it("gives one record when registered twice with one service, and refuses another", async () => {
  const { app, service, records } = fastifyApp();
  await app.register(auditPlugin, { service }).get("/a", ok).inject("/a");
  await records(1);
  const twice = Fastify().register(auditPlugin, { service }).register(auditPlugin);
  await expect(twice.ready()).rejects.toMatchObject({ code: "AUDIT_PLUGIN_INVALID_INPUT" });
});

it("closes a service that it created, and only flushes one that it was given", async () => {
  const own = Fastify().register(auditPlugin, { sink: memorySink() });
  await own.ready();
  await own.close();
  expect(own.auditService.health().status).toBe("closed");
  const { app, service } = fastifyApp();
  await app.inject("/");
  await app.close();
  expect(service.health()).toMatchObject({ status: "ok", queued: 0 });
});

it("records a hijacked reply with the status that was sent, and gates it", async () => {
  const { app, start, records } = fastifyApp();
  app.get("/raw", { preHandler: [signedIn.fastify, auditGate()] }, (_request, reply) => {
    reply.hijack().raw.writeHead(207).end("raw");
  });
  const response = await fetch(`${await start()}/raw`);
  expect([await response.text(), response.headers.get("audit-status")]).toEqual(["raw", "complete"]);
  expect(await records(1)).toMatchObject([{ status: 207, outcome: "success", response_size: 3 }]);
});

it("keeps the user that a route's own preHandler set and its handler cleared", async () => {
  const { app, records } = fastifyApp();
  app.get("/logout", { preHandler: signedIn.fastify }, async (request) => {
    request.user = null;
    return "bye";
  });
  await app.inject("/logout");
  expect(await records(1)).toMatchObject([{ principal_id: "u_a" }]);
});

it("follows the app's own trustProxy, and keeps the URL from before rewriteUrl", async () => {
  const { app, start, records } = fastifyApp({}, { trustProxy: "127.0.0.1", rewriteUrl: () => "/new" });
  app.get("/new", ok);
  await fetch(`${await start()}/old`, { headers: { "x-forwarded-for": "[2001:db8::1]:443" } });
  expect(await records(1)).toMatchObject([{ ip: "2001:db8::1", path: "/old", route: "/new" }]);
});

it("sends once when an async handler behind the gate sends and returns nothing", async () => {
  const { app } = fastifyApp();
  app.get(
    "/a",
    { preHandler: [signedIn.fastify, auditGate()] },
    async (_request, reply) => void reply.send("once"),
  );
  expect(await app.inject("/a")).toMatchObject({ body: "once", headers: { "audit-status": "complete" } });
});

it("does not run the handler while a refusal is slow to send", async () => {
  const { app } = fastifyApp();
  let ran = false;
  app.addHook("onSend", () => sleep(20)).addHook("preHandler", auditGate());
  app.get("/a", async () => {
    ran = true;
  });
  expect([(await app.inject("/a")).statusCode, ran]).toEqual([401, false]);
});

it("gives currentAudit() to the listeners of a body's events", async () => {
  const { app, start } = fastifyApp({ asyncContext: true });
  app.addContentTypeParser("*", (_request, _payload, done) => done(null));
  app.post("/a", async (request) => {
    const seen = new Set();
    await once(
      request.raw.on("data", () => seen.add(currentAudit() === request.audit)),
      "end",
    );
    return [...seen];
  });
  const response = await fetch(`${await start()}/a`, { method: "POST", body: Buffer.alloc(1e6) });
  expect(await response.json()).toEqual([true]);
});

it("records an async handler that hijacks its reply, whose end Fastify never publishes", async () => {
  const { app, start, records } = fastifyApp();
  app.get("/raw", async (_request, reply) => void reply.hijack().raw.end("raw"));
  await fetch(`${await start()}/raw`);
  expect(await records(1)).toMatchObject([{ outcome: "success" }]);
});

it("masks a declared route's secret before that route is first hit", async () => {
  const { app, records } = fastifyApp();
  app.post("/go", ok).put("/go/:id/use", ok).post("/go/:token/use", ok);
  app.register(async (scope) => void scope.post("/take/:secret", ok), { prefix: "/orgs/:org" });
  for (const url of ["/go/abc/use", "/orgs/1/take/abc"]) await app.inject(url);
  expect((await records(2)).map(({ path }) => path)).toEqual([
    "/go/[REDACTED]/use",
    "/orgs/1/take/[REDACTED]",
  ]);
});

it("names the method that was routed after an override", async () => {
  const rewriteUrl = (request) => Object.assign(request, { method: "DELETE" }).url;
  const { app, start, records } = fastifyApp({}, { rewriteUrl });
  app.delete("/posts/:id", ok);
  await fetch(`${await start()}/posts/4`, { method: "POST" });
  expect(await records(1)).toMatchObject([{ action: "DELETE /posts/:id", method: "DELETE" }]);
});

it("keeps a caller whom a preHandler signs out", async () => {
  const { app, records } = fastifyApp();
  const preHandler = async (request) => {
    request.user = null;
  };
  await app
    .post("/logout", { onRequest: signedIn.fastify, preHandler }, ok)
    .inject({ method: "POST", url: "/logout" });
  expect(await records(1)).toMatchObject([{ principal_id: "u_a" }]);
});

it("records a malformed URL at each address of localhost", async () => {
  const { app, records } = fastifyApp();
  const addresses = ["127.0.0.1", "127.0.0.2"].map((address) => ({ address, family: 4 }));
  const { lookup } = dns;
  const spy = vi
    .spyOn(dns, "lookup")
    .mockImplementation((host, ...rest) =>
      host === "localhost" && rest[0].all
        ? rest[1](null, addresses)
        : lookup(host === "localhost" ? "127.0.0.1" : host, ...rest),
    );
  onTestFinished(() => spy.mockRestore());
  await app.listen({ port: 0, host: "localhost" });
  for (const { address, port } of app.addresses()) await fetch(`http://${address}:${port}/%zz`);
  expect(await records(2)).toMatchObject([{ status: 400 }, { status: 400 }]);
});

const STAGES = ["onRequest", "preParsing", "preValidation", "preHandler"];

it.each(STAGES.flatMap((first, at) => STAGES.slice(at).map((second) => [first, second])))(
  "names a caller whom one hook signs in at %s and the next signs out at %s",
  async (first, second) => {
    const { app, records } = fastifyApp();
    const signIn = async (request) => void Object.assign(request, { user: { id: "u_a" } });
    const signOut = async (request) => void Object.assign(request, { user: null });
    const hooks = first === second ? { [first]: [signIn, signOut] } : { [first]: signIn, [second]: signOut };
    app.post("/route", hooks, ok);
    app.register(async (scope) => scope.addHook(first, signIn).addHook(second, signOut).post("/scope", ok));
    for (const url of ["/route", "/route", "/scope"]) await app.inject({ method: "POST", url, payload: {} });
    expect(await records(3)).toMatchObject(Array(3).fill({ principal_id: "u_a", status: 200 }));
  },
);

it("stores a body as validation left it, whatever hooks run before and after", async () => {
  const { app, records } = fastifyApp({ recordRequestBody: true });
  const schema = { body: { type: "object", properties: { role: {} }, additionalProperties: false } };
  const preHandler = async ({ body }) => void Object.assign(body, { role: "admin" });
  app.post("/", { schema, preValidation: async () => {}, preHandler }, ok);
  await app.inject({ method: "POST", url: "/", payload: { role: "guest", stripped: 1 } });
  expect((await records(1))[0].body).toEqual({ role: "guest" });
});

it("keeps the caller and the body that a not-found handler began with", async () => {
  const { app, start, records } = fastifyApp({ recordRequestBody: true });
  const preHandler = async (request) => {
    request.user = { id: "u_a" };
  };
  app.setNotFoundHandler({ preHandler }, (request, reply) => {
    request.user = null;
    request.body.count = 2;
    reply.code(404).send();
  });
  const headers = { "content-type": "application/json" };
  await fetch(`${await start()}/missing`, { method: "POST", headers, body: '{"count":1}' });
  expect(await records(1)).toMatchObject([{ status: 404, principal_id: "u_a", body: { count: 1 } }]);
});

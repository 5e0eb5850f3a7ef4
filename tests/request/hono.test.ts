import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import { Hono as Hono4 } from "hono";
import { Hono as Hono5 } from "hono5";
import { auditGate, auditHono } from "sealtrail/hono";
import { describe, expect, it } from "vitest";
import { honoApp, listen, memoryTrail, signedIn } from "../support/http.ts";

const ok = (c) => c.text("ok");
const passes = (_c, next) => next();

function controlledStream() {
  const source = { cancelled: false };
  source.stream = new ReadableStream({
    start(controller) {
      source.controller = controller;
      controller.enqueue(new TextEncoder().encode("first"));
    },
    cancel() {
      source.cancelled = true;
    },
  });
  return source;
}

describe.each([
  ["Hono 4", Hono4],
  ["Hono 5", Hono5],
])("%s", (_name, Hono) => {
  it("stores a body as it was before the handler changed it", async () => {
    const { app, records } = honoApp({ recordRequestBody: true }, Hono);
    app.post("/json", async (c) => c.json(Object.assign(await c.req.json(), { role: "admin" })));
    app.post("/form", async (c) => {
      (await c.req.formData()).set("role", "admin");
      return ok(c);
    });
    const headers = { "content-type": "application/json" };
    await (await app.request("/json", { method: "POST", headers, body: '{"role":"guest"}' })).text();
    await (await app.request("/form", { method: "POST", body: new URLSearchParams("role=guest") })).text();
    expect((await records(2)).map(({ body }) => body)).toEqual([{ role: "guest" }, { role: "guest" }]);
  });

  it("records app.request(), whether or not its body is read", async () => {
    const { app, records } = honoApp({}, Hono);
    app.get("/a/:token", signedIn.hono, (c) => c.text("é", 200));
    await app.request("/a/1?page=2", { headers: { "user-agent": "test" } });
    await app.request("/a/1", { method: "HEAD" });
    expect(await (await app.request("/none")).text()).toBe("404 Not Found");
    const [first, head, none] = await records(3);
    expect(first).toMatchObject({
      route: "/a/:token",
      path: "/a/[REDACTED]",
      query: { page: "2" },
      response_size: 2,
    });
    expect(first).toMatchObject({
      principal_id: "u_a",
      outcome: "success",
      headers: { "user-agent": "test" },
    });
    expect([first.ip, head.outcome, head.response_size, none.status]).toEqual([undefined, "success", 0, 404]);
  });

  it("off Node, ends a stream's record and execution with the stream", async () => {
    const { app, records, finalOf } = honoApp({ samplingRate: 0 }, Hono);
    const sources = [controlledStream(), controlledStream(), controlledStream()];
    app.get("/:at", signedIn.hono, auditGate(), (c) => c.body(sources[c.req.param("at")].stream));
    const readers = [];
    for (const at of [0, 1, 2]) {
      const response = await app.request(`/${at}`);
      expect(response.headers.get("audit-status")).toBe("incomplete");
      readers.push(response.body.getReader());
      await readers[at].read();
    }
    await records(0);
    sources[0].controller.close();
    await readers[0].read();
    await readers[1].cancel();
    sources[2].controller.error(new Error("broke"));
    await expect(readers[2].read()).rejects.toThrow("broke");
    expect(sources[1].cancelled).toBe(true);
    for (const [at, record] of (await records(3)).entries()) {
      const outcome = at === 0 ? "success" : "aborted";
      expect(record).toMatchObject({ outcome, status: 200, response_size: 5 });
      expect(await finalOf(record.audit_ref)).toMatchObject({ outcome });
    }
  });

  it("off Node, records a client that has left and a handler that gives no response", async () => {
    const { app, records } = honoApp({}, Hono);
    app.get("/left", ok).get("/nothing", () => {});
    await app.request("/left", { signal: AbortSignal.abort() });
    expect((await app.request("/nothing")).status).toBe(500);
    expect((await records(2)).map(({ outcome, status }) => [outcome, status])).toEqual([
      ["aborted", undefined],
      ["failure", 500],
    ]);
  });

  it("hands waitUntil promises that settle once the record and the events are stored", async () => {
    const stored = [];
    const sink = { append: async (records) => void stored.push(...records.map(({ kind }) => kind)) };
    const { app } = honoApp({ sink, spool: false, secretKey: "k".repeat(32) }, Hono);
    app.get("/:any", (c) => {
      c.get("audit").log({ action: "seen" });
      return c.text("ok");
    });
    const waited = [];
    for (const path of ["/a", "/health"])
      await app.request(path, {}, {}, { waitUntil: (work) => waited.push(work) });
    await Promise.all(waited);
    expect(stored.sort()).toEqual(["event", "event", "request"]);
  });

  it("names the endpoint that answered, among middleware and routes that pass", async () => {
    const { app, records } = honoApp({}, Hono);
    app.use("/users/:id", passes).use("/loose/:token", passes).get("*", passes);
    app.get("/users/:id", (c, next) => (c.req.param("id") === "me" ? next() : ok(c)));
    app.get("/users/me", ok).all("/any", ok);
    app.route("/sub", new Hono().onError(ok).use(passes).all("/x", ok));
    for (const path of ["/users/7", "/users/me", "/any", "/sub/x", "/loose/1"]) await app.request(path);
    const all = await records(5);
    expect(all.slice(0, 4).map(({ route }) => route)).toEqual(["/users/:id", "/users/me", "/any", "/sub/x"]);
    expect(all[4]).toMatchObject({ status: 404, path: "/loose/[REDACTED]" });
    expect(all[4].route).toBeUndefined();
  });

  it("reads its own principal and tenant as the handler sees them, before it empties the session", async () => {
    const { service, records } = memoryTrail();
    const readers = { principal: (c) => c.get("session")?.userId, tenant: (c) => c.req.param("org") };
    const app = new Hono().use(auditHono({ service, ...readers }), (c, next) => {
      c.set("session", { userId: 7 });
      return next();
    });
    app.get("/:org/logout", (c) => c.json(delete c.get("session").userId));
    await app.request("/acme/logout");
    expect(await records(1)).toMatchObject([{ principal_id: "7", tenant_id: "acme", route: "/:org/logout" }]);
  });

  it.each(["before", "after"])(
    "off Node, never observes the answer of a timeout mounted %s it",
    async (place) => {
      const { service, records, finalOf } = memoryTrail();
      let fire = () => {};
      const timesOut = (c, next) =>
        Promise.race([next(), new Promise((resolve) => (fire = () => resolve(c.text("later", 202))))]);
      const middleware = [timesOut, auditHono({ service })];
      const app = new Hono().use(...(place === "before" ? middleware : middleware.reverse()));
      app.post("/", signedIn.hono, auditGate(), async (c) => {
        fire();
        await sleep(20);
        c.get("audit").set({ action: "payout.refused" });
        return c.text("no", 422);
      });
      const { status, headers } = await app.request("/", { method: "POST" });
      expect([status, headers.get("audit-status")]).toEqual([202, place === "after" ? "incomplete" : null]);
      const [record] = await records(1);
      expect(record).toMatchObject({ status: 202, action: "payout.refused" });
      expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "unknown" });
    },
  );

  it("reads the route, and leaves the response alone, whatever symbols Hono's request gains", async () => {
    const { service, records } = memoryTrail();
    const changes = (keepsOld) => (c, next) => {
      const old = Object.getPrototypeOf(c.req);
      const changed = Object.create(old, {
        [Symbol()]: { get: () => expect.unreachable() },
        [Symbol()]: { value: 1 },
      });
      if (keepsOld) Object.defineProperties(changed, Object.getOwnPropertyDescriptors(old));
      Object.setPrototypeOf(c.req, changed);
      return next();
    };
    for (const keepsOld of [true, false]) {
      const app = new Hono().use(changes(keepsOld), auditHono({ service }));
      app.get("/a/:id", signedIn.hono, auditGate(), ok);
      expect(await (await app.request("/a/1")).text()).toBe("ok");
    }
    expect(await records(2)).toMatchObject([{ route: "/a/:id" }, { status: 200, principal_id: "u_a" }]);
  });

  it("gives one record when mounted twice, and has its service", async () => {
    const { app, records, service } = honoApp({}, Hono);
    const again = auditHono({ service });
    await app.route("/sub", new Hono().use(again).get("/a", ok)).request("/sub/a");
    expect(await records(1)).toMatchObject([{ route: "/sub/a" }]);
    expect(again.service).toBe(service);
  });

  it("leaves raw bytes and formData() to the handler, and records what it read", async () => {
    const { app, start, records } = honoApp({ recordRequestBody: true }, Hono);
    const digest = (bytes) => createHash("sha256").update(Buffer.from(bytes)).digest("hex");
    app.post("/signed", async (c) => c.text(digest(await c.req.arrayBuffer())));
    app.post("/form", async (c) => c.text(await (await c.req.formData()).get("file").text()));
    const origin = await start();
    const body = '{ "token" : "secret",  "é": 1 }';
    const signed = await fetch(`${origin}/signed`, {
      method: "POST",
      body,
      headers: { "content-type": "application/json" },
    });
    expect(await signed.text()).toBe(digest(body));
    const form = new FormData();
    form.set("password", "secret");
    form.set("file", new Blob(["content"], { type: "text/plain" }));
    expect(await (await fetch(`${origin}/form`, { method: "POST", body: form })).text()).toBe("content");
    expect((await records(2)).map((record) => record.body)).toEqual([
      { token: "[REDACTED]", é: 1 },
      { password: "[REDACTED]", file: { type: "text/plain", size: 7 } },
    ]);
  });

  it("as a gateway, returns a fetched response under its own reference, with the leaf's beside it", async () => {
    const leaf = honoApp({ instance: "leaf" }, Hono);
    leaf.app.get("/a", signedIn.hono, auditGate(), ok);
    const leafOrigin = await leaf.start();
    const { app, start } = honoApp({}, Hono);
    app.use(signedIn.hono, auditGate({ hopRole: "gateway" }));
    app.get("/moved", () => Response.redirect("https://app.example/"));
    app.get("/a", async (c) => {
      const response = await fetch(`${leafOrigin}/a`);
      c.get("audit").setSource(response);
      return response;
    });
    const origin = await start();
    const response = await fetch(`${origin}/a`);
    const [{ audit_ref }] = await leaf.records(1);
    expect(await response.text()).toBe("ok");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "audit-instance": "default",
      "audit-source-instance": "leaf",
      "audit-source-ref": audit_ref,
    });
    const moved = await fetch(`${origin}/moved`, { redirect: "manual" });
    expect([moved.status, moved.headers.get("audit-status")]).toEqual([302, "complete"]);
  });

  it("observes a non-Error that is thrown behind the gate", async () => {
    const { app, start, finalOf } = honoApp({}, Hono);
    app.get("/a", signedIn.hono, auditGate(), () => Promise.reject("text"));
    const response = await fetch(`${await start()}/a`);
    expect(response.status).toBe(500);
    expect(await finalOf(response.headers.get("audit-ref"))).toMatchObject({ outcome: "failure" });
  });

  it("keeps the Node server's fast path, in observe and gate alike", async () => {
    const { app, service } = honoApp({}, Hono);
    app.get("/observed", ok).get("/gated", signedIn.hono, auditGate(), ok);
    const isFast = [];
    const fetchAndLook = async (request, env) => {
      const response = await app.fetch(request, env);
      const cache = Object.getOwnPropertySymbols(response).find(({ description }) => description === "cache");
      isFast.push(response[cache]?.[1] === "ok");
      return response;
    };
    const origin = await listen(createAdaptorServer({ fetch: fetchAndLook }));
    for (const path of ["/observed", "/gated"]) await fetch(origin + path);
    expect([isFast, service.health().gate.used]).toEqual([[true, true], 1]);
  });
});

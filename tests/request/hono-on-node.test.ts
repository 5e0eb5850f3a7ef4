import { once } from "node:events";
import { serve } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { methodOverride } from "hono/method-override";
import { auditGate, auditHono } from "sealtrail/hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchService } from "../support/scratch.ts";

async function startApp(addRoutes) {
  const { service } = scratchService();
  const app = new Hono().use(auditHono({ service }), (c, next) => {
    c.set("user", { id: "u_1" });
    return next();
  });
  addRoutes(app);
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const records = async (query) => (await service.query(query)).records;
  return { origin: `http://127.0.0.1:${server.address().port}`, records };
}

test("a method override gives one record, with the secret of the route that answered masked", async () => {
  const { origin, records } = await startApp((app) => {
    app.use("/invites/*", methodOverride({ app, query: "_method" }));
    app.delete("/invites/:token", (c) => c.text("gone"));
  });
  expect(await (await fetch(`${origin}/invites/X?_method=DELETE`, { method: "POST" })).text()).toBe("gone");
  expect(await records()).toMatchObject([
    { action: "DELETE /invites/:token", method: "DELETE", path: "/invites/[REDACTED]", status: 200 },
  ]);
});

test("a request that the app makes to another of its paths has a record of its own", async () => {
  const { origin, records } = await startApp((app) => {
    app.get("/outer", (c) => app.request("/inner", {}, c.env));
    app.get("/inner", (c) => c.text("inner"));
  });
  expect(await (await fetch(`${origin}/outer`)).text()).toBe("inner");
  expect((await records()).map(({ route, path }) => [route, path])).toEqual([
    ["/inner", "/inner"],
    ["/outer", "/outer"],
  ]);
});

test("the gate observes the status that a handler wrote to Node's response", async () => {
  const { origin, records } = await startApp((app) => {
    app.post("/", auditGate(), (c) => {
      c.env.outgoing.writeHead(500).end();
      return RESPONSE_ALREADY_SENT;
    });
  });
  expect((await fetch(origin, { method: "POST" })).status).toBe(500);
  await vi.waitFor(async () =>
    expect(await records({ kind: "execution", action: "audit.final" })).toMatchObject([
      { outcome: "failure" },
    ]),
  );
});

import { once } from "node:events";
import { request } from "node:http";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { sqliteSink } from "sealtrail";
import { auditGate, auditHono } from "sealtrail/hono";
import { openTrail } from "sealtrail/internal";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";

export const TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736";
export const OCCURRED_AT = "2026-03-31T14:00:00.000Z";

/** A real trail with every kind of record: anonymous, erased, denied, failed and aborted ones among them. */
export async function sampleRecords() {
  const { service, path } = scratchService({ recordRequestBody: true });
  const app = new Hono();
  const principal = (c) => c.req.header("x-user");
  app.use(auditHono({ service, principal, tenant: (c) => principal(c) && "acme" }));
  app.all("/orders/:id", async (c) => {
    if (c.req.method === "PUT") await c.req.json();
    c.get("audit").set({ target: { type: "order", id: c.req.param("id") } });
    return c.text("done");
  });
  app.post("/payouts", auditGate({ operation: "payout.create" }), (c) => {
    c.get("audit").log({ action: "payout.approved", details: { amount: 5, note: "half \ud83d" } });
    return c.text("paid");
  });
  app.get("/admin", (c) => c.text("no", 403));
  app.get("/broken", () => Promise.reject(Object.assign(new RangeError("x"), { code: "E_RANGE" })));
  app.delete("/hung-up", async (c) => {
    c.env.outgoing.destroy();
    await once(c.env.outgoing, "close");
    return c.text("late");
  });
  app.onError((_, c) => c.text("failed", 500));

  const server = serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" });
  await once(server, "listening");
  const call = (method, path, headers, body) =>
    new Promise((resolve) => {
      const options = { host: "127.0.0.1", port: server.address().port, method, path, headers, agent: false };
      request(options, (response) => response.resume())
        .on("error", resolve)
        .on("close", resolve)
        .end(body);
    });
  const u_a = { "x-user": "u_a", "user-agent": "curl/8", "x-request-id": "req-1" };
  await call("GET", "/orders/1?tag=a&tag=b%20c", {
    ...u_a,
    traceparent: `00-${TRACE_ID}-00f067aa0ba902b7-01`,
  });
  await call("PUT", "/orders/2", { ...u_a, "content-type": "application/json" }, '{"quantity":3}');
  for (const method of ["POST", "PATCH", "DELETE", "HEAD", "OPTIONS", "PURGE"])
    await call(method, "/orders/3", u_a);
  await call("GET", "/orders/4", { "x-user": "forgotten" });
  await call("POST", "/payouts", u_a);
  await call("DELETE", "/hung-up", u_a);
  for (const anonymous of ["/admin", "/broken", "/nowhere"]) await call("GET", anonymous);
  await once(server.close(), "close");

  const attempt = { prepare: ({ instance }) => ({ id: crypto.randomUUID(), instance }), abort() {} };
  await service.execute(
    { principal_ref: "job", operation_id: "sweep", access: "write", attempt },
    (context) => context.setOutcome("unknown"),
  );
  await service.log({
    action: "report.sent",
    target: { type: "user", id: "forgotten" },
    principal_id: "u_a",
  });
  await service.log({ action: "cache.cleared" });
  await service.log({
    action: "member.added",
    principal: {
      id: "u_7",
      type: "user",
      name: "Kim",
      session: "cookie-1",
      via: { id: "s_2", type: "support", name: "=Lee" },
    },
    target: { type: "team", id: "t_1", name: "Ops" },
    targets: [{ type: "user", id: "u_9" }],
    occurred_at: OCCURRED_AT,
    details: { qty: 3 },
  });
  await service.eraseGDPRData("forgotten");
  await service.close();

  const trail = openTrail(sqliteSink({ path }), { secretKey: SECRET_KEY });
  const { records } = await trail.query({ kind: ["request", "event", "execution", "system"] });
  await trail.close();
  return records.reverse();
}

/** As a receiver sees it. */
export const sent = (value) => JSON.parse(JSON.stringify(value));

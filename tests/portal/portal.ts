import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import express from "express";
import express4 from "express4";
import Fastify from "fastify";
import helmet from "helmet";
import { Hono } from "hono";
import * as forExpress from "sealtrail/express";
import * as forFastify from "sealtrail/fastify";
import * as forHono from "sealtrail/hono";
import { expect } from "vitest";
import { listen } from "../support/http.ts";

export const MOUNT = "/teams/t/audit";
export const ADMIN = { id: "u_1", type: "user", name: "Alice" };
export const SUPPORT = { id: "agent_77", type: "support", name: "Agent Seventy" };

const onExpress = (create) => (adapter, portal) =>
  create()
    .use(forExpress.auditExpress(adapter), helmet())
    .get("/frame", (_req, res) =>
      res.send(`<title>App</title><iframe title="Log" src="${MOUNT}" width="900" height="700"></iframe>`),
    )
    .use("/teams/:team/audit", forExpress.auditPortal(portal));

/** Each gives a request listener. */
export const APPS = {
  hono: (adapter, portal) =>
    getRequestListener(
      new Hono().use(forHono.auditHono(adapter)).route("/teams/:team/audit", forHono.auditPortal(portal))
        .fetch,
    ),
  express: onExpress(express),
  express4: onExpress(express4),
  async fastify(adapter, portal) {
    const app = Fastify();
    await app.register(forFastify.auditPlugin, adapter);
    await app.register(forFastify.auditPortal(portal), { prefix: "/teams/:team/audit" }).ready();
    return app.routing;
  },
};

/** An app with the portal, by default for the tenant `acme`, closed when the test ends. */
export async function portalOver(service, { framework = "hono", adapter, grant, ...options } = {}) {
  const authorize = async () => ({ tenant_id: "acme", ...grant });
  const listener = await APPS[framework](
    { service, principal: () => ADMIN, ...adapter },
    { authorize, ...options },
  );
  const origin = await listen(createServer(listener));
  const url = origin + MOUNT;

  async function send(path, init) {
    const response = await fetch(url + path, init);
    return { status: response.status, headers: response.headers, body: await response.text() };
  }
  async function api(path) {
    const { status, body } = await send(`/api/${path}`);
    expect(status, body).toBe(200);
    return JSON.parse(body);
  }
  return { origin, url, send, api };
}

/** Records a real request, with a body and headers. `handle` gets its audit context. */
export async function request(
  service,
  { tenant, principal, path = "/things/1", ip = "203.0.113.9", ...sent },
  handle,
) {
  const app = new Hono()
    .use(
      forHono.auditHono({
        service,
        principal: () => principal,
        tenant: () => tenant,
      }),
    )
    .post("/things/:id", async (c) => {
      await c.req.json();
      await handle?.(c.get("audit"));
      return c.body(null, 204);
    });
  const headers = { "content-type": "application/json", "user-agent": sent.agent ?? "agent-header" };
  const body = JSON.stringify({ note: sent.note ?? "body-note" });
  await app.request(path, { method: "POST", headers, body }, { remoteAddr: { hostname: ip } });
}

/** One of each kind of record for `acme`, and one for `globex`. */
export async function twoTenants(service) {
  const principal = { ...ADMIN, via: SUPPORT };
  await request(service, { tenant: "acme", principal });
  await request(service, { tenant: "acme", principal }, (audit) => audit.set({ action: "invoice.sent" }));
  await service.log({ action: "member.added", tenant_id: "acme", principal: ADMIN });
  await service.log({ action: "plan.changed", tenant_id: "globex", principal_id: "u_9" });
  await service.execute(
    { principal_ref: "u_1", operation_id: "pay", access: "write", tenant_id: "acme" },
    () => {},
  );
  await service.flush();
}

export const actionsOf = ({ records }) => records.map(({ action }) => action);

import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { sqliteSink } from "sealtrail";
import { auditGate, auditHono } from "sealtrail/hono";
import { openTrail } from "sealtrail/internal";
import { expect, onTestFinished, vi } from "vitest";
import { startViewer } from "../../packages/cli/src/viewer/server.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY } from "../support/scratch.ts";

/** A viewer over a SQLite file or any store, closed when the test ends. */
export async function viewerOver(store, { keys = { secretKey: SECRET_KEY }, ...options } = {}) {
  const trail = openTrail(typeof store === "string" ? sqliteSink({ path: store }) : store, keys);
  const viewer = await startViewer({ trail, label: "test store", ...options });
  onTestFinished(() => viewer.close().then(() => trail.close()));
  const { origin, port, hash } = new URL(viewer.url);
  const token = hash.replace("#token=", "");

  /** Unlike `fetch`, this sends any Host and any path as they are. */
  async function open(path, { method = "GET", headers = { authorization: `Bearer ${token}` } } = {}) {
    const sent = request({ host: "127.0.0.1", port, path, method, headers, agent: false }).end();
    return (await once(sent, "response"))[0];
  }
  async function send(path, init) {
    const response = await open(path, init);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  async function api(path) {
    const { status, body } = await send(`/api/${path}`);
    expect(status, body).toBe(200);
    return JSON.parse(body);
  }
  async function verified() {
    await expect.poll(async () => (await api("status")).progress, { timeout: 30_000 }).toBeUndefined();
    return api("status");
  }
  return { ...viewer, trail, origin, port, token, open, send, api, verified };
}

/** Logs each event as if it were the time in its `at`. */
export async function logAt(service, events) {
  vi.useFakeTimers({ toFake: ["Date"] });
  try {
    for (const { at, ...event } of events) {
      vi.setSystemTime(new Date(at));
      service.log(event);
    }
  } finally {
    vi.useRealTimers();
  }
  await service.flush();
}

/** Sends one request through the gate of a real app, whose handler logs an event. */
export async function sendPayout(service, user = "u_1042") {
  const app = new Hono().use(auditHono({ service, principal: () => user }));
  app.post("/payouts/:id", auditGate({ operation: "payout.create" }), async (c) => {
    await c.get("audit").log({ action: "payout.approved", details: { amount: 1250 } });
    return c.json({}, 201);
  });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  await (await fetch(`http://127.0.0.1:${server.address().port}/payouts/7`, { method: "POST" })).text();
  await once(server.close(), "close");
  await service.flush();
}

export function editColumn(path, action, column, expression) {
  runSql(path, `UPDATE audit_entries SET ${column} = ${expression} WHERE action = ?`, action);
}

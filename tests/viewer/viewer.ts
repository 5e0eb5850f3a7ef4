import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { createAuditService, sqliteSink } from "sealtrail";
import { auditGate, auditHono } from "sealtrail/hono";
import { openTrail } from "sealtrail/internal";
import { postgresSink } from "sealtrail/postgres";
import { expect, onTestFinished, vi } from "vitest";
import { startViewer } from "../../packages/cli/src/viewer/server.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { collectingLogger, SECRET_KEY, scratchService } from "../support/scratch.ts";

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

/** Picks the rows of `audit_log` that have an action, in SQL. */
export const withAction = (action, schema = "main") =>
  `(chain, seq) IN (SELECT chain, seq FROM ${schema}.audit_records WHERE action = '${action}')`;

export function editColumn(path, action, column, expression) {
  runSql(path, `UPDATE audit_log SET ${column} = ${expression} WHERE ${withAction(action)}`);
}

export function deleteRecord(path, action) {
  runSql(path, `DELETE FROM audit_log WHERE ${withAction(action)}`);
}

export const DAY = [
  { at: "2026-03-09T08:00Z", principal_id: "u_1042", action: "session.opened" },
  { at: "2026-03-09T10:15Z", principal_id: "u_1042", action: "invoice.voided", details: { amount: 1250 } },
  { at: "2026-03-09T10:20Z", principal_id: "u_2077", action: "order.placed" },
  { at: "2026-03-09T11:45Z", principal_id: "u_1042", action: "export.started", outcome: "denied" },
  { at: "2026-03-09T16:00Z", principal_id: "u_1042", action: "session.closed" },
];

export async function oneDay(options) {
  const store = scratchService(options);
  await logAt(store.service, DAY);
  return store;
}

/** A service on a new PostgreSQL schema, and a sink for reading it. */
export function postgresService(postgres, options) {
  const schema = postgres.newSchema();
  const sink = () => postgresSink({ connectionString: postgres.url, schema });
  const service = createAuditService({
    sink: sink(),
    secretKey: SECRET_KEY,
    spool: false,
    logger: collectingLogger(),
    ...options,
  });
  onTestFinished(() => service.close());
  return { service, store: sink(), schema, sql: postgres.sql };
}

export function sqliteService(options) {
  const { service, path } = scratchService(options);
  return { service, store: path, schema: "main", sql: (text) => runSql(path, text) };
}

import { once } from "node:events";
import { createServer } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import express from "express";
import Fastify from "fastify";
import { Hono } from "hono";
import { createAuditService, memorySink } from "sealtrail";
import { auditExpress } from "sealtrail/express";
import { auditPlugin } from "sealtrail/fastify";
import { auditHono } from "sealtrail/hono";
import { expect, onTestFinished, vi } from "vitest";
import { collectingLogger } from "./scratch.ts";

/** A service in memory, with ways to wait for what requests leave in it. */
export function memoryTrail(options = {}) {
  const logger = collectingLogger();
  const service = createAuditService({ sink: memorySink(), logger, gate: { timeoutMs: 15_000 }, ...options });
  onTestFinished(() => service.close({ timeoutMs: 500 }));
  const wait = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
  return {
    service,
    warnings: logger.lines,
    /** Oldest first. */
    records: (count, kind = "request") =>
      wait(async () => {
        const { records } = await service.query({ kind });
        expect(records).toHaveLength(count);
        return records.reverse();
      }),
    finalOf: (audit_ref) =>
      wait(async () => {
        const { record } = await service.executions.resolve({ instance: "default", audit_ref });
        expect(record.final).toBeDefined();
        return record.final;
      }),
  };
}

/** Listens on loopback until the test ends, and gives the origin. */
export async function listen(server) {
  onTestFinished(() => {
    server.close();
    server.closeAllConnections?.();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export function expressApp(options, framework = express) {
  const trail = memoryTrail(options);
  const app = framework().use(auditExpress({ service: trail.service }));
  return { ...trail, app, start: () => listen(createServer(app)) };
}

export function honoApp(options, Framework = Hono) {
  const trail = memoryTrail(options);
  const app = new Framework().use(auditHono({ service: trail.service }));
  return { ...trail, app, start: () => listen(createAdaptorServer({ fetch: app.fetch })) };
}

export function fastifyApp(options, serverOptions) {
  const trail = memoryTrail(options);
  const app = Fastify({ forceCloseConnections: true, ...serverOptions });
  app.register(auditPlugin, { service: trail.service });
  onTestFinished(() => app.close());
  return { ...trail, app, start: () => app.listen({ port: 0, host: "127.0.0.1" }) };
}

/** Stands in for authentication. */
export const signedIn = {
  express(req, _res, next) {
    req.user = { id: "u_a" };
    next();
  },
  hono(c, next) {
    c.set("user", { id: "u_a" });
    return next();
  },
  fastify(request, _reply, done) {
    request.user = { id: "u_a" };
    done();
  },
};

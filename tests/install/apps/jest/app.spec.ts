import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import express from "express";
import Fastify from "fastify";
import { Hono } from "hono";
import { AuditError, type AuditService, createAuditService } from "sealtrail";
import { auditExpress, auditGate } from "sealtrail/express";
import { auditPlugin } from "sealtrail/fastify";
import { auditHono } from "sealtrail/hono";
import { postgresSink } from "sealtrail/postgres";
import { createTestAudit } from "sealtrail/testing";
import request from "supertest";

declare module "sealtrail" {
  interface AuditActions {
    "payout.approved": { amount: number; password?: string };
  }
}

async function expectToStore(service: AuditService): Promise<void> {
  const app = express().use(auditExpress({ service, principal: () => "u_1" }));
  app.post("/payouts", auditGate({ operation: "payout.approve" }), (req, res) => {
    req.audit.log({ action: "payout.approved", details: { amount: 1, password: "hunter2" } });
    res.json({ paid: true });
  });
  await request(app).post("/payouts").expect(200, { paid: true });
  const { records } = await service.query({ action: "payout.approved" });
  expect(records).toMatchObject([{ principal_id: "u_1", details: { amount: 1, password: "[REDACTED]" } }]);
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true });
  await service.close();
}

it("stores in the default store", () => expectToStore(createAuditService()));

it("stores in PostgreSQL", () => {
  const sink = postgresSink({
    connectionString: String(process.env.DATABASE_URL),
    schema: process.env.DATABASE_SCHEMA,
  });
  return expectToStore(createAuditService({ sink, secretKey: randomBytes(32).toString("hex") }));
});

it("checks a Hono app with the test helpers", async () => {
  const audit = createTestAudit();
  const app = new Hono().use(auditHono({ service: audit.service })).get("/users/:id", (c) => c.text("ok"));
  await (await app.request("/users/42?token=hunter2")).text();
  await audit.expectOne({ route: "/users/:id", status: 200 });
  await audit.expectNoLeak("hunter2");
});

it("checks a Fastify app with the test helpers", async () => {
  const audit = createTestAudit();
  const app = Fastify();
  await app.register(auditPlugin, { service: audit.service });
  await app.get("/users/:id", async () => "ok").ready();
  await request(app.server).get("/users/42").expect(200);
  await audit.expectOne({ route: "/users/:id", status: 200 });
  await app.close();
});

it("has one copy of core", async () => {
  expect((await import("sealtrail")).AuditError).toBe(AuditError);
  // @ts-expect-error: not an option
  expect(() => postgresSink({ shema: "audit" })).toThrow(AuditError);
});

it("can load every part that is loaded on first use", () => {
  const folder = dirname(require.resolve("sealtrail"));
  const parts = readdirSync(folder).filter((file) => file.endsWith(".js"));
  expect(parts).toContain("index.js");
  for (const part of parts) require(join(folder, part));
});

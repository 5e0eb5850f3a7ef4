// One process of the drill. Each request has a user of its own, and each gated handler prints that user.
import { once } from "node:events";
import { serve } from "@hono/node-server";
import express from "express";
import Fastify from "fastify";
import { Hono } from "hono";
import { createAuditService } from "sealtrail";
import { auditExpress, auditGate as expressGate } from "sealtrail/express";
import { auditPlugin, auditGate as fastifyGate } from "sealtrail/fastify";
import { auditHono, auditGate as honoGate } from "sealtrail/hono";
import { postgresSink } from "sealtrail/postgres";

const [framework, target] = process.argv.slice(2);
const service = createAuditService({ sink: postgresSink(JSON.parse(target)) });
const gated = { operation: "payout.create" };

function pay(user) {
  console.log(user);
  return "paid";
}

const servers = {
  hono() {
    const app = new Hono();
    app.use(auditHono({ service, principal: (c) => c.req.header("x-user") }));
    app.get("/", (c) => c.text("seen"));
    app.post("/", honoGate(gated), (c) => c.text(pay(c.req.header("x-user"))));
    return serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" });
  },
  fastify() {
    const app = Fastify();
    app.register(auditPlugin, { service, principal: ({ headers }) => headers["x-user"] });
    app.get("/", () => "seen");
    app.post("/", { preHandler: fastifyGate(gated) }, ({ headers }) => pay(headers["x-user"]));
    app.listen({ port: 0, host: "127.0.0.1" });
    return app.server;
  },
  express() {
    const app = express();
    app.use(auditExpress({ service, principal: (req) => req.get("x-user") }));
    app.get("/", (_req, res) => res.send("seen"));
    app.post("/", expressGate(gated), (req, res) => res.send(pay(req.get("x-user"))));
    return app.listen(0, "127.0.0.1");
  },
};

const server = servers[framework]();
await once(server, "listening");
console.log(server.address().port);

await once(process.stdin.resume(), "end");
server.close();
const { spooled, lost } = await service.close({ timeoutMs: 30_000 });
process.exitCode = spooled + lost > 0 ? 1 : 0;

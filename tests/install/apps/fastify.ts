import Fastify from "fastify";
import { auditGate, auditPlugin } from "sealtrail/fastify";

const app = Fastify();
app.register(auditPlugin, { principal: (request) => request.ip });
app.post("/payouts/:id", { preHandler: auditGate({ operation: "payout.approve" }) }, (request) => {
  request.audit.log({ action: "payout.approved", details: { amount: 1 } });
  // @ts-expect-error: not this action's details
  request.audit.log({ action: "payout.approved", details: { amount: "1" } });
  return app.auditService.health();
});

import { Hono } from "hono";
import { auditGate, auditHono } from "sealtrail/hono";

const app = new Hono().use(auditHono({ principal: (c) => c.req.header("x-user") }));
app.post("/payouts/:id", auditGate({ operation: "payout.approve" }), (c) => {
  c.get("audit").log({ action: "payout.approved", details: { amount: 1 } });
  // @ts-expect-error: not this action's details
  c.get("audit").log({ action: "payout.approved", details: { amount: "1" } });
  return c.text(c.req.param("id").trim());
});

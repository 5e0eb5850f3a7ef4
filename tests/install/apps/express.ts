import express from "express";
import { auditExpress, auditGate } from "sealtrail/express";

const app = express().use(auditExpress({ principal: (req) => req.get("x-user") }));
app.post("/payouts/:id", auditGate({ operation: "payout.approve" }), (req, res) => {
  req.audit.log({ action: "payout.approved", details: { amount: 1 } });
  // @ts-expect-error: not this action's details
  req.audit.log({ action: "payout.approved", details: { amount: "1" } });
  res.send(req.params.id.trim());
});

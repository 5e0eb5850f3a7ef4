// Two hops, each with a record of its own. The gateway passes on the leaf's reference beside its own.
//   node examples/gateway.js
import { once } from "node:events";
import express from "express";
import { auditExpress, auditGate } from "sealtrail/express";
import { findUser } from "./users.js";

async function startHop(instance, gate, handler) {
  const audit = auditExpress({ instance });
  const app = express().use(audit, (req, _res, next) => {
    req.user = findUser(req.get("authorization"));
    next();
  });
  const server = app.post("/payouts", gate, handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, service: audit.service, url: `http://127.0.0.1:${server.address().port}/payouts` };
}

const leaf = await startHop("payments", auditGate({ operation: "payout.create" }), (_req, res) => {
  res.status(201).json({ paid: true });
});

const forwarding = auditGate({ operation: "payout.forward", hopRole: "gateway" });
const gateway = await startHop("edge", forwarding, async (req, res) => {
  const answer = await fetch(leaf.url, {
    method: "POST",
    headers: { authorization: req.get("authorization") },
  });
  req.audit.setSource(answer);
  res.status(answer.status).json({ ...(await answer.json()), source_audit: req.audit.source_audit });
});

const response = await fetch(gateway.url, {
  method: "POST",
  headers: { authorization: "Bearer demo-secret-1" },
});
const { source_audit } = await response.json();
const own = {
  instance: response.headers.get("audit-instance"),
  audit_ref: response.headers.get("audit-ref"),
};

for (const [{ server, service }, ref] of [
  [gateway, own],
  [leaf, source_audit],
]) {
  const { anchor, final } = (await service.executions.resolve(ref)).record;
  console.log(`${anchor.hop_role} ${ref.instance} ${ref.audit_ref} ${anchor.operation_id} ${final.outcome}`);
  server.close();
  await service.close();
}

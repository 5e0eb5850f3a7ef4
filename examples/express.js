// node examples/express.js
import express from "express";
import { auditExpress, auditGate } from "sealtrail/express";
import { findUser } from "./users.js";

const app = express();
app.use(auditExpress({ recordRequestBody: true }));
app.use(express.json());

function requireUser(req, res, next) {
  req.user = findUser(req.get("authorization"));
  if (req.user) next();
  else res.status(401).json({ error: "Sign in first." });
}

app.get("/invites/:token", (_req, res) => res.json({ valid: true }));

app.patch("/users/:id", requireUser, (req, res) => {
  const before = { plan: "free", password: "the old one" };
  const after = { ...before, ...req.body };
  req.audit.log({ action: "user.updated", target: { type: "user", id: req.params.id }, before, after });
  res.json({ plan: after.plan });
});

app.post("/payouts", requireUser, auditGate({ operation: "payout.create" }), (_req, res) => {
  res.status(201).json({ paid: true });
});

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});

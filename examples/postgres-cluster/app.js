// One app process. Run as many as you like, on any machine: they share one trail.
import express from "express";
import { createAuditService } from "sealtrail";
import { auditExpress, auditGate } from "sealtrail/express";
import { postgresSink } from "sealtrail/postgres";

// The key comes from SEALTRAIL_SECRET_KEY, and is the same in every process.
const service = createAuditService({
  sink: postgresSink({ connectionString: process.env.DATABASE_URL, schema: process.env.AUDIT_SCHEMA }),
  instance: "payments",
});

/** Stands in for real authentication. */
function requireUser(req, _res, next) {
  req.user = { id: req.get("x-user") };
  next();
}

const app = express();
app.use(auditExpress({ service }));
app.get("/balance", requireUser, (_req, res) => res.json({ balance: 100 }));
app.post("/payouts", requireUser, auditGate({ operation: "payout.create" }), (_req, res) => {
  res.status(201).json({ paid: true });
});

const server = app.listen(0, "127.0.0.1", () => process.send(server.address().port));
process.once("disconnect", () => server.close(() => service.close()));

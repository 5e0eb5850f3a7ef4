// node examples/trpc.js
import { initTRPC } from "@trpc/server";
import { createExpressMiddleware } from "@trpc/server/adapters/express";
import express from "express";
import { auditExpress } from "sealtrail/express";
import { auditError, auditGate, auditTrpc } from "sealtrail/trpc";
import { findUser } from "./users.js";

const t = initTRPC.create();
const procedure = t.procedure.use(auditTrpc());
const router = t.router({
  payout: { create: procedure.use(auditGate()).mutation(() => ({ paid: true })) },
});

const createContext = ({ req }) => ({ audit: req.audit, user: findUser(req.get("authorization")) });

const app = express();
app.use(auditExpress());
app.use("/trpc", createExpressMiddleware({ router, createContext, onError: auditError }));

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});

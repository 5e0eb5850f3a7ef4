import { createServer as createHttpServer, type Server } from "node:http";
import { initTRPC } from "@trpc/server";
import { createExpressMiddleware } from "@trpc/server/adapters/express";
import type { Request } from "express";
import { findOrder } from "../api.ts";
import { newApp } from "./express.ts";
import type { Recorder } from "./recorder.ts";

export async function createServer(recorder: Recorder): Promise<Server> {
  const t = initTRPC.context<{ req: Request }>().create();
  const procedure = recorder.recordsOperations
    ? t.procedure.use((await import("sealtrail/trpc")).auditTrpc())
    : t.procedure;
  const router = t.router({
    order: procedure
      .input((input) => input as { id: string })
      .query(({ input, ctx }) => findOrder(input.id, ctx.req.user.id)),
  });
  const app = newApp((await recorder.express?.())?.first);
  return createHttpServer(
    app.use("/trpc", createExpressMiddleware({ router, createContext: ({ req }) => ({ req }) })),
  );
}

import { createServer as createHttpServer, type Server } from "node:http";
import { createSchema, createYoga } from "graphql-yoga";
import { newApp } from "./express.ts";
import type { Recorder } from "./recorder.ts";
import { type Context, SCHEMA } from "./schema.ts";

export async function createServer(recorder: Recorder): Promise<Server> {
  const plugins = recorder.recordsOperations ? [(await import("sealtrail/graphql")).auditYoga()] : [];
  const yoga = createYoga<Context>({ schema: createSchema<Context>(SCHEMA), plugins });
  const app = newApp((await recorder.express?.())?.first);
  return createHttpServer(app.use("/graphql", (req, res) => void yoga.handle(req, res)));
}

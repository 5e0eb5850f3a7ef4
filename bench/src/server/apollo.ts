import { createServer as createHttpServer, type Server } from "node:http";
import { ApolloServer, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { newApp } from "./express.ts";
import type { Recorder } from "./recorder.ts";
import { type Context, SCHEMA } from "./schema.ts";

export async function createServer(recorder: Recorder): Promise<Server> {
  const apollo = new ApolloServer<Context>({
    ...SCHEMA,
    // So that it takes the same requests as Yoga, and answers with the same bytes.
    csrfPrevention: false,
    stringifyResult: (result) => JSON.stringify(result),
    plugins: [
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ...(recorder.recordsOperations ? [(await import("sealtrail/graphql")).auditApollo()] : []),
    ],
  });
  await apollo.start();
  const app = newApp((await recorder.express?.())?.first);
  app.get("/graphql", async (req, res) => {
    const { method, url } = req;
    const headers = new HeaderMap(Object.entries(req.headers as Record<string, string>));
    const { status = 200, body } = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, search: url.slice(url.indexOf("?")), body: undefined },
      context: async () => ({ req }),
    });
    res
      .status(status)
      .type("json")
      .send(body.kind === "complete" ? body.string : undefined);
  });
  return createHttpServer(app);
}

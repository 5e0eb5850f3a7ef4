// node examples/graphql.js
import express from "express";
import { createSchema, createYoga } from "graphql-yoga";
import { auditExpress } from "sealtrail/express";
import { auditGate, auditYoga } from "sealtrail/graphql";
import { findUser } from "./users.js";

const yoga = createYoga({
  schema: createSchema({
    typeDefs: "type Query { balance: Int } type Mutation { pay: Boolean }",
    resolvers: { Query: { balance: () => 100 }, Mutation: { pay: auditGate(() => true) } },
  }),
  context: ({ request }) => ({ user: findUser(request.headers.get("authorization")) }),
  plugins: [auditYoga()],
});

const app = express();
app.use(auditExpress());
app.use("/graphql", yoga);

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});

import { ApolloServer, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import fastifyApollo from "@as-integrations/fastify";
import express from "express";
import { GraphQLError } from "graphql";
import { createSchema, createYoga } from "graphql-yoga";
import { auditGate as requestGate } from "sealtrail/express";
import { auditApollo, auditGate, auditYoga } from "sealtrail/graphql";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { expressApp, signedIn } from "../support/http.ts";
import { contextOf, operationSuite, serve, summary } from "./suite.ts";

// Vite would load the ES module build, and Node gives the servers the CommonJS one.
vi.mock("graphql", async () => (await import("node:module")).createRequire(import.meta.url)("graphql"));

const error = (code) => new GraphQLError("No.", { extensions: { code } });

function schemaOf(operations) {
  const resolvers = {
    Query: { people: () => [{}, {}] },
    Mutation: { admin: () => ({}), returns: () => error("FORBIDDEN") },
    Subscription: {},
    Person: { salary: () => Promise.reject(error("FORBIDDEN")) },
    Admin: { wipe: auditGate(() => "wiped") },
  };
  let typeDefs = `type Query { people: [Person] } type Mutation { admin: Admin, returns: String } type Subscription
    type Person { salary: Int } type Admin { wipe: String }`;
  for (const [name, { type, gate, run }] of Object.entries(operations)) {
    const root = type[0].toUpperCase() + type.slice(1);
    const plain = (_source, input, context) => run(input, context);
    const resolver = gate ? auditGate(plain, gate) : plain;
    typeDefs += ` extend type ${root} { ${name}(name: String, password: String, fails: Boolean): String }`;
    resolvers[root][name] =
      type === "subscription" ? { subscribe: resolver, resolve: (value) => value } : resolver;
  }
  return createSchema({ typeDefs, resolvers });
}

/** The caller names its variables, so their names say nothing of what is secret. */
const documentOf = (type, name, { name: a, password: b, fails: c } = {}) => ({
  query: `${type} Chosen($a: String, $b: String, $c: Boolean) { alias: ${name}(name: $a, password: $b, fails: $c) }`,
  variables: { a, b, c },
});
const post = (body, headers) => ["/graphql", { method: "POST", body: JSON.stringify(body), headers }];
const createContext = (request) => contextOf(request.audit, request.headers["x-user"]);

const client = {
  error,
  unauthenticated: "UNAUTHENTICATED",
  request: (calls) =>
    post(calls.map(([name, input]) => documentOf(name === "read" ? "query" : "mutation", name, input))),
  get(name, input) {
    const { query, variables } = documentOf("query", name, input);
    return [`/graphql?${new URLSearchParams({ query, variables: JSON.stringify(variables) })}`];
  },
  answers: async (response) =>
    [await response.json()].flat().map(({ data, errors }) => data?.alias ?? errors[0].extensions?.code),
};

function yogaOf(operations) {
  function context({ audit, req, request }) {
    const user = request.headers.get("x-user");
    if (user === "banned") throw error("FORBIDDEN");
    return contextOf(audit ?? req.audit, user);
  }
  return createYoga({
    schema: schemaOf(operations),
    plugins: [auditYoga()],
    context,
    batching: true,
    logging: false,
  });
}

const yoga = {
  ...client,
  subscription: (name, input) =>
    post(documentOf("subscription", name, input), { accept: "text/event-stream" }),
  mount: {
    express: (app, operations) => app.use("/graphql", yogaOf(operations)),
    fastify(app, operations) {
      const server = yogaOf(operations);
      app.all("/graphql", (req, reply) => server.handleNodeRequestAndResponse(req, reply, { req, reply }));
    },
    hono(app, operations) {
      const server = yogaOf(operations);
      app.all("/graphql", (c) => server.fetch(c.req.raw, { audit: c.get("audit") }));
    },
  },
};

async function apolloOf(operations) {
  const server = new ApolloServer({
    schema: schemaOf(operations),
    allowBatchedHttpRequests: true,
    stopOnTerminationSignals: false,
    plugins: [
      auditApollo(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
  });
  await server.start();
  onTestFinished(() => server.stop());
  return server;
}

const apollo = {
  ...client,
  mount: {
    async express(app, operations) {
      const context = ({ req }) => createContext(req);
      app.use("/graphql", express.json(), expressMiddleware(await apolloOf(operations), { context }));
    },
    async fastify(app, operations) {
      app.register(fastifyApollo(await apolloOf(operations)), { context: createContext });
    },
    async hono(app, operations) {
      const server = await apolloOf(operations);
      app.all("/graphql", async (c) => {
        const { method, url, headers } = c.req.raw;
        const body = method === "POST" ? await c.req.json() : undefined;
        const answer = await server.executeHTTPGraphQLRequest({
          httpGraphQLRequest: { method, headers: new HeaderMap(headers), search: new URL(url).search, body },
          context: async () => contextOf(c.get("audit"), c.req.header("x-user")),
        });
        return c.body(answer.body.string, answer.status ?? 200, Object.fromEntries(answer.headers));
      });
    },
  },
};

describe.each(Object.entries({ yoga, apollo }))("%s", (_name, library) => {
  describe.each(["express", "fastify", "hono"])("on %s", (framework) => operationSuite(library, framework));

  const denied = (action) => [action, "denied", "FORBIDDEN"];
  const done = (action) => [action, "success", undefined];
  const invalid = (code) => [["graphql document", "failure", code]];
  it.each([
    ["mutation read { read: forbid }", "denied", [denied("mutation forbid")]],
    [
      "mutation { a: forbid b: forbid a: forbid }",
      "denied",
      [denied("mutation forbid"), denied("mutation forbid")],
    ],
    [
      "mutation { ...F crash @skip(if: true) } fragment F on Mutation { ... { forbid } }",
      "denied",
      [denied("mutation forbid")],
    ],
    ["mutation { returns }", "denied", [denied("mutation returns")]],
    ["{ people { name: salary } }", "success", [done("query people"), denied("field salary")]],
    ["mutation { admin { a: wipe } }", "success", [done("mutation admin"), done("mutation Admin.wipe")]],
    ["{ __typename }", "success", []],
    ["{ chosenByTheCaller }", "failure", invalid("GRAPHQL_VALIDATION_FAILED")],
    ["{ read", "failure", invalid("GRAPHQL_PARSE_FAILED")],
    ["query A { read } mutation B { forbid }", "failure", invalid("OPERATION_RESOLUTION_FAILURE")],
  ])("%s", async (query, outcome, expected) => {
    const app = await serve(library, "express");
    // The second time, the server has the document and its errors in a cache.
    for (const _ of [1, 2]) await (await app.post(post({ query }))).text();
    expect((await app.records(2)).map((record) => record.outcome)).toEqual([outcome, outcome]);
    expect((await app.events(2 * expected.length)).map(summary)).toEqual([...expected, ...expected]);
  });
});

it("a refusal in Yoga's context function is denied, though its status is 200", async () => {
  const { send, records, events } = await serve(yoga, "express");
  expect(await send([["read"]], { user: "banned" })).toEqual(["FORBIDDEN"]);
  expect((await records(1))[0]).toMatchObject({ status: 200, outcome: "denied" });
  expect((await events(1)).map(summary)).toEqual([["graphql document", "denied", "FORBIDDEN"]]);
});

it("a gate on the whole request observes that its operations were denied", async () => {
  const mount = (app, operations) => yoga.mount.express(app.use(signedIn.express, requestGate()), operations);
  const { send, records, finalOf } = await serve({ ...yoga, mount: { express: mount } }, "express");
  expect(await send([["forbid"]])).toEqual(["FORBIDDEN"]);
  const [{ status, audit_ref }] = await records(1);
  expect([status, (await finalOf(audit_ref)).outcome]).toEqual([200, "denied"]);
});

it("Apollo's own fieldResolver still resolves a root field that has no resolver", async () => {
  const { app, start, records } = expressApp();
  const plugins = [
    auditApollo(),
    ApolloServerPluginUsageReportingDisabled(),
    ApolloServerPluginSchemaReportingDisabled(),
  ];
  const server = new ApolloServer({
    typeDefs: "type Query { name: String }",
    fieldResolver: () => "Kim",
    plugins,
  });
  await server.start();
  onTestFinished(() => server.stop());
  app.use(express.json(), expressMiddleware(server, { context: async ({ req }) => ({ req }) }));
  const [, init] = post({ query: "{ name }" }, { "content-type": "application/json" });
  expect(await (await fetch(await start(), init)).json()).toEqual({ data: { name: "Kim" } });
  expect(await records(1, "event")).toMatchObject([{ action: "query name" }]);
});

it.each([
  ["{ people { ... @defer { salary } } }", "query people", "field salary"],
  ["{ people { salary ... @defer { again: salary } } }", "query people", "field salary"],
  ["subscription { hired { salary } }", "subscription hired", "field salary"],
  ["subscription { paid }", "subscription paid", "field paid"],
])("a failure in a later part of %s has one record", async (query, root, field) => {
  const refuse = () => Promise.reject(error("FORBIDDEN"));
  async function* subscribe() {
    yield* [{ hired: {} }, { hired: {} }];
  }
  const schema = createSchema({
    typeDefs: `directive @defer(if: Boolean! = true, label: String) on FRAGMENT_SPREAD | INLINE_FRAGMENT
      type Query { people: [Person] } type Subscription { hired: Person, paid: Int } type Person { salary: Int }`,
    resolvers: {
      Query: { people: () => [{}, {}] },
      Subscription: { hired: { subscribe }, paid: { subscribe, resolve: refuse } },
      Person: { salary: refuse },
    },
  });
  const mount = (app) => app.use("/graphql", createYoga({ schema, plugins: [auditYoga()], logging: false }));
  const app = await serve({ ...yoga, mount: { express: mount } }, "express");
  const answer = await (await app.post(post({ query }, { accept: "text/event-stream" }))).text();
  expect(answer.match(/^event: next/gm).length).toBeGreaterThan(1);
  await app.records(1);
  expect((await app.events(2)).map(summary).sort()).toEqual([
    [field, "denied", "FORBIDDEN"],
    [root, "success", undefined],
  ]);
});

import { setTimeout as sleep } from "node:timers/promises";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { initTRPC, TRPCError } from "@trpc/server";
import { createExpressMiddleware } from "@trpc/server/adapters/express";
import { fastifyTRPCPlugin } from "@trpc/server/adapters/fastify";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { observable } from "@trpc/server/observable";
import compression from "compression";
import { auditFetch } from "sealtrail/fetch";
import { auditError, auditGate, auditTrpc } from "sealtrail/trpc";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as z from "zod";
import { expressApp, fastifyApp, honoApp, memoryTrail } from "../support/http.ts";
import { contextOf, operationSuite, serve, summary } from "./suite.ts";

const t = initTRPC.create();
const audited = t.procedure.use(auditTrpc());
const input = z.object({ name: z.string(), password: z.string(), fails: z.boolean() }).partial();

function routerOf(operations) {
  const procedures = Object.entries(operations).map(([name, { type, gate, run }]) => {
    const procedure = gate ? audited.input(input).use(auditGate(gate)) : audited.input(input);
    return [name, procedure[type](({ input, ctx }) => run(input, ctx))];
  });
  return t.router(Object.fromEntries(procedures));
}

function authenticate(audit, user) {
  if (user === "expired") throw new TRPCError({ code: "UNAUTHORIZED" });
  return contextOf(audit, user);
}

const options = {
  createContext: ({ req }) => authenticate(req.audit, req.headers["x-user"]),
  onError: auditError,
};
const get = (name, input) => [`/trpc/${name}?input=${encodeURIComponent(JSON.stringify(input))}`];

const trpc = {
  mount: {
    express: (app, operations) =>
      app.use("/trpc", createExpressMiddleware({ router: routerOf(operations), ...options })),
    fastify: (app, operations) =>
      app.register(fastifyTRPCPlugin, {
        prefix: "/trpc",
        trpcOptions: { router: routerOf(operations), ...options },
      }),
    hono(app, operations) {
      const router = routerOf(operations);
      app.all("/trpc/*", (c) => {
        const createContext = () => authenticate(c.get("audit"), c.req.header("x-user"));
        const onError = (failure) => auditError(failure, c.get("audit"));
        return fetchRequestHandler({ endpoint: "/trpc", req: c.req.raw, router, createContext, onError });
      });
    },
  },
  error: (code) => new TRPCError({ code }),
  unauthenticated: "UNAUTHORIZED",
  get,
  subscription: get,
  request(calls) {
    if (calls[0][0] === "read") return get("read", {});
    const body = JSON.stringify({ ...calls.map(([, input = {}]) => input) });
    return [`/trpc/${calls.map(([name]) => name)}?batch=1`, { method: "POST", body }];
  },
  answers: async (response) =>
    [await response.json()].flat().map(({ result, error }) => result?.data ?? error.data.code),
};

describe.each(["express", "fastify", "hono"])("on %s", (framework) => {
  operationSuite(trpc, framework);

  it("a streamed batch that fails is no success, though its status is 200", async () => {
    const { post, records, events } = await serve(trpc, framework);
    const [path, init] = trpc.request([["forbid"], ["crash"]]);
    await (await post([path, { ...init, headers: { "trpc-accept": "application/jsonl" } }])).text();
    expect((await records(1))[0]).toMatchObject({ status: 200, outcome: "failure" });
    await events(2);
  });

  const streamed = { "trpc-accept": "application/jsonl" };
  it.each([
    ["a streamed batch with no context", "read,read?batch=1", streamed, "expired", "denied", "UNAUTHORIZED"],
    ["a streamed batch of unknown paths", "chosen,other?batch=1", streamed, "u_a", "failure", "NOT_FOUND"],
    ["a subscription with no context", "ticks", {}, "expired", "denied", "UNAUTHORIZED"],
  ])("%s is no success, though no middleware ran", async (_, path, headers, user, outcome, code) => {
    const { post, records } = await serve(trpc, framework);
    await (await post([`/trpc/${path}`, { headers }], { user })).text();
    expect(await records(1)).toMatchObject([{ status: 200, outcome }]);
    expect(await records(1, "event")).toMatchObject([{ action: "trpc call", outcome, error: { code } }]);
  });
});

describe("with no onError", () => {
  const router = t.router({
    read: audited.query(() => "thing"),
    open: t.procedure.query(() => ({ error: "none" })),
    ticks: audited.subscription(async function* () {}),
  });
  const createContext = ({ req }) =>
    authenticate(req.audit, req.headers.get?.("x-user") ?? req.headers["x-user"]);
  const handle = (req) => fetchRequestHandler({ endpoint: "/trpc", req, router, createContext });
  const overHttp = async ({ start, records }) => {
    const origin = await start();
    return { records, send: (path, init) => fetch(origin + path, init) };
  };
  const onExpress = (...before) => {
    const built = expressApp();
    built.app.use("/trpc", ...before, createExpressMiddleware({ router, createContext }));
    return overHttp(built);
  };

  describe.each(
    Object.entries({
      express: onExpress,
      "express with compression": () => onExpress(compression({ threshold: 0 })),
      fastify() {
        const built = fastifyApp();
        built.app.register(fastifyTRPCPlugin, { prefix: "/trpc", trpcOptions: { router, createContext } });
        return overHttp(built);
      },
      hono() {
        const built = honoApp();
        built.app.all("/trpc/*", (c) => handle(c.req.raw));
        return overHttp(built);
      },
      fetch() {
        const { service, records } = memoryTrail();
        const handler = auditFetch({ service })(handle);
        return { records, send: (path, init) => handler(new Request(`http://app.test${path}`, init)) };
      },
    }),
  )("on %s", (_, mount) => {
    it.each([
      ["read,read?batch=1", "expired", "denied"],
      ['chosen,{"result":0}?batch=1', "u_a", "failure"],
      ["ticks", "expired", "denied"],
      ["open?batch=1", "u_a", "success"],
    ])("the stream of %s for %s is %s", async (path, user, outcome) => {
      const { send, records } = await mount();
      const accept = path.includes("batch") && { "trpc-accept": "application/jsonl" };
      await (await send(`/trpc/${path}`, { headers: { ...accept, "x-user": user } })).text();
      expect(await records(1)).toMatchObject([{ status: 200, outcome }]);
    });
  });
});

describe("with no onError, a stream that is not plain JSON", () => {
  async function outcomeOf({ transformer, compress }, path, user) {
    const { router, procedure } = initTRPC.create({ transformer });
    const options = {
      endpoint: "/trpc",
      router: router({ open: procedure.query(() => ({ error: "none" })) }),
      createContext: () => authenticate(undefined, user),
    };
    const { app, start, records } = honoApp();
    app.all("/trpc/*", async (c) => {
      const response = await fetchRequestHandler({ ...options, req: c.req.raw });
      if (!compress) return response;
      response.headers.set("content-encoding", "zstd");
      return new Response(compress(await response.arrayBuffer()), response);
    });
    const headers = { "trpc-accept": "application/jsonl" };
    await (await fetch(`${await start()}/trpc/${path}?batch=1`, { headers })).arrayBuffer();
    return (await records(1))[0].outcome;
  }
  const serialize = (value) => Buffer.from(JSON.stringify(value)).toString("base64");
  const opaque = { transformer: { serialize, deserialize: (text) => JSON.parse(atob(text)) } };

  it.each([
    ["open,open", "expired", "failure"],
    ["result%2Cresult", "u_a", "failure"],
    ["open", "u_a", "success"],
    ["unknown,open", "u_a", "success"],
  ])("of %s for %s is %s", async (path, user, outcome) => {
    expect(await outcomeOf(opaque, path, user)).toBe(outcome);
  });

  it("is read through zstd", async () => {
    const library = await Zstd.load();
    const zstd = { compress: (body) => library.compress(new Uint8Array(body)) };
    expect(await outcomeOf(zstd, "open", "expired")).toBe("denied");
    expect(await outcomeOf(zstd, "open", "u_a")).toBe("success");
  });
});

/** As in a Next.js route, with the request alone in the context. */
function behindFetch(procedures) {
  const trail = memoryTrail();
  const router = t.router(procedures);
  const handler = auditFetch({ service: trail.service })((req) =>
    fetchRequestHandler({ endpoint: "/trpc", req, router, createContext: () => ({ req }) }),
  );
  return {
    ...trail,
    call: async (path, init) => (await handler(new Request(`http://app.test/trpc/${path}`, init))).text(),
    events: async (count) => (await trail.records(count, "event")).map(summary),
  };
}

const POST = { method: "POST", body: "{}", headers: { "content-type": "application/json" } };
const signIn = ({ next }) => next({ ctx: { user: { id: "u_a" } } });

it("a router named audit gives no reserved action, and an unknown path gives none at all", async () => {
  const { call, records, events } = behindFetch({ audit: { erased: audited.query(() => 1) } });
  await call("audit.erased");
  await call("admin.chosen");
  expect((await records(2)).map(({ outcome }) => outcome)).toEqual(["success", "failure"]);
  expect(await events(1)).toEqual([["query audit.erased", "success", undefined]]);
});

it("a gate takes the user that a middleware has added, and needs no auditTrpc()", async () => {
  const { call, records } = behindFetch({
    pay: t.procedure
      .use(signIn)
      .use(auditGate())
      .mutation(() => "paid"),
  });
  expect(await call("pay", POST)).toContain("paid");
  expect((await records(1, "event"))[0]).toMatchObject({ action: "mutation pay", principal_id: "u_a" });
  expect((await records(2, "execution"))[0].execution).toMatchObject({ operation_id: "mutation pay" });
});

it("two gates make one execution, and an attempt on the second is refused", async () => {
  const gated = audited.use(signIn).use(auditGate());
  const attempt = { prepare: vi.fn(), abort: vi.fn() };
  const resolver = vi.fn(() => "paid");
  const { call, records, events } = behindFetch({
    twice: gated.use(auditGate()).mutation(resolver),
    dropped: gated.use(auditGate({ attempt })).mutation(resolver),
  });
  expect(await call("twice", POST)).toContain("paid");
  expect(await call("dropped", POST)).toContain("SERVICE_UNAVAILABLE");
  expect(resolver).toHaveBeenCalledOnce();
  expect((await events(2))[1]).toEqual(["mutation dropped", "failure", "not_attempted"]);
  expect((await records(4, "execution"))[3].execution).toMatchObject({ code: "not_attempted" });
});

it("a streamed query and an observable end with their streams", async () => {
  const { call, events } = behindFetch({
    rows: audited.query(async function* () {
      yield "row";
      throw new TRPCError({ code: "CONFLICT" });
    }),
    ticks: audited.subscription(() =>
      observable((observer) => {
        observer.next("tick");
        observer.complete();
      }),
    ),
  });
  expect(await call("rows?batch=1&input={}", { headers: { "trpc-accept": "application/jsonl" } })).toContain(
    "row",
  );
  expect(await call("ticks")).toContain("tick");
  expect(await events(2)).toEqual([
    ["query rows", "failure", "CONFLICT"],
    ["subscription ticks", "success", undefined],
  ]);
});

it("with no request in the context, a procedure runs with a warning and a gate refuses", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const router = t.router({
    read: audited.query(() => "thing"),
    pay: audited.use(auditGate()).mutation(() => "paid"),
  });
  const caller = router.createCaller({ user: { id: "u_a" } });
  expect(await caller.read()).toBe("thing");
  await expect(caller.pay()).rejects.toMatchObject({ code: "SERVICE_UNAVAILABLE" });
  expect(warn.mock.calls.join()).toMatch(/was not recorded.*createContext.*gate refused/);
});

describe("what a result streams", () => {
  const refuse = () => sleep(5).then(() => Promise.reject(new TRPCError({ code: "FORBIDDEN" })));
  async function* items(last) {
    yield "first";
    yield await last();
  }
  const run = async (resolver, headers) => {
    const { app, start, records } = expressApp();
    const router = t.router({ read: audited.query(resolver) });
    app.use("/trpc", createExpressMiddleware({ router, createContext: ({ req }) => ({ req }) }));
    const text = await (await fetch(`${await start()}/trpc/read?batch=1`, { headers })).text();
    return {
      text,
      outcomes: [...(await records(1)), ...(await records(1, "event"))].map(({ outcome }) => outcome),
    };
  };

  it.each([
    ["an iterable", "denied", () => ({ name: "first", rows: items(refuse) })],
    ["a promise", "denied", () => ({ name: "first", total: refuse() })],
    ["an iterable in a promise", "denied", () => ({ later: sleep(1, { rows: items(refuse) }) })],
    ["a promise in an item", "denied", () => items(() => ({ total: refuse() }))],
    ["the slower of two", "denied", () => ({ a: items(() => 1), b: items(refuse) })],
    ["two that complete", "success", () => ({ a: items(() => 1), b: items(() => sleep(5, 2)) })],
    ["nothing", "success", () => ({ name: "first", ratio: Number.NaN })],
  ])("%s gives %s", async (_, outcome, resolver) => {
    const { text, outcomes } = await run(resolver, { "trpc-accept": "application/jsonl" });
    expect([text.includes('"first"'), text.includes("FORBIDDEN")]).toEqual([true, outcome === "denied"]);
    expect(outcomes).toEqual([outcome, outcome]);
  });

  it("is not waited for in a plain answer, which tRPC refuses after the procedure has run", async () => {
    const { text, outcomes } = await run(() => ({ rows: items(refuse) }));
    expect(text).toContain("UNSUPPORTED_MEDIA_TYPE");
    expect(outcomes).toEqual(["failure", "success"]);
  });
});

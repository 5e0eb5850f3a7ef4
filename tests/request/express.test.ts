import { AsyncLocalStorage } from "node:async_hooks";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import express5 from "express";
import express4 from "express4";
import { currentAudit } from "sealtrail";
import { auditExpress, auditGate } from "sealtrail/express";
import { describe, expect, it } from "vitest";
import { expressApp, listen, memoryTrail, signedIn } from "../support/http.ts";

const ok = (_req, res) => res.send("ok");

describe.each([
  ["Express 4", express4],
  ["Express 5", express5],
])("%s", (_name, express) => {
  it("names the whole template through nested routers and apps, as it was declared", async () => {
    const { app, start, records } = expressApp({}, express);
    const keys = express.Router().get("/", ok).get("/:id", ok);
    app.use("/other/:thing", (_req, _res, next) => next());
    app.use("/api/v1.0/orgs/:org/", express().use("/keys", keys));
    app.use("/other", express.Router().get("/:thing", ok));
    const origin = await start();
    for (const path of ["/API/v1.0/orgs/keys/keys/7", "/api/v1.0/orgs/1/keys", "/other/3"])
      await fetch(origin + path);
    expect((await records(3)).map(({ route }) => route)).toEqual([
      "/api/v1.0/orgs/:org/keys/:id",
      "/api/v1.0/orgs/:org/keys",
      "/other/:thing",
    ]);
  });

  it("never takes the user that app.param() loads for the actor", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use((req, _res, next) => {
      req.user = req.query.as && { id: req.query.as };
      next();
    });
    app.param("user", (req, _res, next, id) => {
      req.user = { id };
      next();
    });
    app.get("/users/:user", ok);
    app.delete("/users/:user", auditGate(), ok);
    const origin = await start();
    for (const method of ["GET", "DELETE"])
      for (const query of ["?as=admin", ""]) await fetch(`${origin}/users/u_2${query}`, { method });
    expect((await records(4)).map(({ principal_id, status }) => [principal_id, status])).toEqual([
      ["admin", 200],
      [undefined, 200],
      ["admin", 200],
      [undefined, 401],
    ]);
  });

  it("lets the app's error handler answer a bad status behind the gate", async () => {
    const { app, start, records } = expressApp({}, express);
    app.post("/", signedIn.express, auditGate(), (_req, res) =>
      Object.assign(res, { statusCode: 11_000 }).end(),
    );
    app.use((_error, _req, res, _next) => res.status(500).end());
    const response = await fetch(await start(), { method: "POST" });
    expect([response.status, response.headers.get("audit-status")]).toEqual([500, "complete"]);
    expect(await records(1)).toMatchObject([{ status: 500, error: { type: "RangeError" } }]);
  });

  it("gives no route where a pattern is no template, or where every route passed", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use(/^\/v\d+/, express.Router().get("/a", ok));
    app.use(["/x", "/y"], express.Router().get("/a", ok));
    app.get(/^\/z\d/, ok);
    app.get("/passes", (_req, _res, next) => next());
    const origin = await start();
    for (const path of ["/v12/a", "/y/a", "/z1", "/passes"]) await fetch(origin + path);
    for (const record of await records(4)) expect([record.route, record.action]).toEqual([undefined, "GET"]);
  });

  it("records from under a prefix, and from a single route", async () => {
    const { service, records } = memoryTrail();
    const app = express();
    app.use("/api", auditExpress({ service }));
    app.use("/api", express.Router().get("/a/:id", ok));
    app.get("/b/:token", auditExpress({ service }), ok);
    const origin = await listen(createServer(app));
    for (const path of ["/api/a/1", "/b/2", "/c"]) await fetch(origin + path);
    expect(await records(2)).toMatchObject([
      { path: "/api/a/1", route: "/api/a/:id" },
      { path: "/b/[REDACTED]", route: "/b/:token" },
    ]);
  });

  it("keeps the class of an error that nothing handles, and of one that a route's own handler takes", async () => {
    const { app, start, records } = expressApp({}, express);
    const throws = () => {
      throw new RangeError();
    };
    app.get("/taken", throws, (_error, _req, res, _next) => res.status(409).end());
    app.get("/loose", throws);
    const origin = await start();
    for (const path of ["/taken", "/loose"]) await fetch(origin + path);
    const error = { type: "RangeError" };
    expect(await records(2)).toMatchObject([
      { status: 409, error, route: "/taken" },
      { status: 500, error, route: "/loose" },
    ]);
  });

  it("masks a secret parameter that a param callback refuses", async () => {
    const { app, start, records } = expressApp({}, express);
    const router = express.Router().get("/:token/accept", ok);
    router.param("token", (_req, res, next, token) =>
      token === "one" ? res.sendStatus(410) : next(new TypeError()),
    );
    app.use("/invites", router, (_error, _req, res, _next) => res.sendStatus(404));
    const origin = await start();
    for (const token of ["one", "two"]) await fetch(`${origin}/invites/${token}/accept`);
    const path = "/invites/[REDACTED]/accept";
    expect(await records(2)).toMatchObject([{ path }, { path, error: { type: "TypeError" } }]);
  });

  it("reads its own principal and tenant before a handler destroys them", async () => {
    const { service, records, warnings } = memoryTrail();
    const readers = { principal: (req) => req.session.userId, tenant: (req) => req.params.org };
    const app = express().use(auditExpress({ service, ...readers }));
    const logIn = (req, _res, next) => {
      req.session = { userId: 7 };
      next();
    };
    app.get("/:org/logout", logIn, (req, _res, next) => {
      delete req.session;
      next(new Error());
    });
    await fetch(`${await listen(createServer(app))}/acme/logout`);
    expect(await records(1)).toMatchObject([{ principal_id: "7", tenant_id: "acme" }]);
    expect(warnings).toEqual([]);
  });

  it("follows the app's own trust proxy", async () => {
    const { app, start, records } = expressApp({}, express);
    app.set("trust proxy", "loopback");
    const origin = await start();
    for (const ip of ["198.51.100.9:4711", "unknown"])
      await fetch(origin, { headers: { "x-forwarded-for": ip } });
    expect((await records(2)).map(({ ip }) => ip)).toEqual(["198.51.100.9", undefined]);
  });

  it("gives one record when mounted twice or ended twice, and one to each of two services", async () => {
    const { app, start, records, service } = expressApp({}, express);
    const other = memoryTrail();
    app.use(auditExpress({ service: other.service }), auditExpress({ service }));
    app.get("/a", (_req, res) => res.end("one").end());
    await fetch(`${await start()}/a`);
    for (const read of [records, other.records])
      expect(await read(1)).toMatchObject([{ route: "/a", response_size: 3 }]);
  });

  it("puts currentAudit() right after a middleware resumes in another request's context", async () => {
    const { app, start } = expressApp({ asyncContext: true }, express);
    const waiting = [];
    app.use((_req, _res, next) => {
      if (waiting.push(next) === 2) for (const resume of waiting) resume();
    });
    app.get("/", (req, res) => res.json(currentAudit() === req.audit));
    const origin = await start();
    const ask = async () => (await fetch(origin)).json();
    expect(await Promise.all([ask(), ask()])).toEqual([true, true]);
  });

  it.for([
    ["at once", 1, (next) => next()],
    ["at once, unsampled", () => 0, (next) => next()],
    ["later, unsampled", () => 0, (next) => setTimeout(next, 20)],
  ])(
    "gates a request whose client left during an authentication that ends %s",
    async ([, samplingRate, resume]) => {
      const { app, start, records, finalOf } = expressApp({ samplingRate }, express);
      const leaving = new AbortController();
      const slow = (_req, res, next) => {
        res.on("close", () => resume(next));
        leaving.abort();
      };
      app.post("/a", slow, signedIn.express, auditGate(), ok);
      await fetch(`${await start()}/a`, { method: "POST", signal: leaving.signal }).catch(() => {});
      const [record] = await records(1);
      expect(record).toMatchObject({ outcome: "aborted", principal_id: "u_a" });
      expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "success" });
    },
  );

  it.for([
    ["a rate", () => 1],
    ["a function", (storage) => (request) => Number(request.path === `/${storage.getStore()}`)],
  ])(
    "reads each caller in their own async context when responses end together, sampled by %s",
    async ([, rateOf]) => {
      const storage = new AsyncLocalStorage();
      const current = () => storage.getStore();
      const { service, records } = memoryTrail({ samplingRate: rateOf(storage) });
      const app = express().use(auditExpress({ service, principal: current, tenant: current }));
      const users = ["u_1", "u_2", "u_3"];
      const everyone = new EventEmitter();
      app.get("/:id", (req, res) =>
        storage.run(req.params.id, async () => {
          const hasArrived = once(everyone, "arrived");
          if (everyone.listenerCount("arrived") === users.length) everyone.emit("arrived");
          await hasArrived;
          res.send("ok");
        }),
      );
      const origin = await listen(createServer(app));
      await Promise.all(users.map((user) => fetch(`${origin}/${user}`)));
      const found = (await records(3)).map(({ path, principal_id, tenant_id }) => [
        path,
        principal_id,
        tenant_id,
      ]);
      expect(found.sort()).toEqual(users.map((user) => [`/${user}`, user, user]));
    },
  );

  it("names a group gate's operation by the method alone", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use("/admin", signedIn.express, auditGate());
    app.get("/admin/:id", ok);
    await fetch(`${await start()}/admin/7`);
    expect((await records(2, "execution"))[0].execution.operation_id).toBe("GET");
  });

  const handlers = {
    "sends twice": (res) => {
      res.status(201).json({ first: true });
      res.status(500).json({ second: true });
    },
    "sends and then throws": (res) => {
      res.send("sent");
      throw new Error("late");
    },
    "sends and then calls next()": (res, next) => {
      res.send("sent");
      next();
    },
    "ends twice": (res) => res.end("one").end(),
    "asks whether it has sent": (res) => {
      res.send("sent");
      if (!res.headersSent || !res.writableEnded) res.end("again");
    },
    "calls writeHead": (res) => res.writeHead(202, "Taken", { "x-a": "1" }).end("body"),
    "calls writeHead with a list": (res) => res.writeHead(202, ["x-a", "1", "x-b", "2"]).end(),
    "ends with what is no body": (res) => res.end({}),
    redirects: (res) => res.redirect("/elsewhere"),
    "answers later": (res) => sleep(5).then(() => res.cookie("a", "1").cookie("b", "2").sendStatus(200)),
  };

  it.each(Object.keys(handlers))(
    "behind the gate, a handler that %s gives the same response",
    async (name) => {
      const { app, start, records } = expressApp({}, express);
      const handle = (_req, res, next) => void handlers[name](res, next);
      app.get("/plain", handle).get("/gated", signedIn.express, auditGate(), handle);
      app.use((error, _req, res, next) => (res.headersSent ? next(error) : res.status(500).send(error.code)));
      const origin = await start();
      const read = async (path) => {
        const response = await fetch(origin + path, { redirect: "manual", headers: { connection: "close" } });
        const headers = [...response.headers].filter(([header]) => !/^(audit-|date)/.test(header));
        const answer = [response.status, response.statusText, headers, await response.text()];
        return { answer, status: response.headers.get("audit-status") };
      };
      expect(await read("/gated")).toEqual({ answer: (await read("/plain")).answer, status: "complete" });
      const [gated, plain] = await records(2);
      expect([gated.outcome, gated.status]).toEqual([plain.outcome, plain.status]);
      expect(gated.outcome).not.toBe("aborted");
    },
  );
});

import { once } from "node:events";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import timeout from "connect-timeout";
import express5 from "express";
import express4 from "express4";
import methodOverride from "method-override";
import { auditGate } from "sealtrail/express";
import { describe, expect, it } from "vitest";
import { expressApp, listen, signedIn } from "../support/http.ts";

const ok = (_req, res) => res.send("ok");
const TARGET = { type: "payout", id: "7" };

describe.each([
  ["Express 4", express4],
  ["Express 5", express5],
])("%s", (_name, express) => {
  it.each(["before", "after"])(
    "keeps an admin who is authenticated %s a parameter loads a user",
    async (when) => {
      const { app, start, records } = expressApp({}, express);
      const verify = (req, _res, next) => {
        req.auth = { sub: "admin" };
        next();
      };
      const router = express.Router().param("userId", (req, res, next, id) => {
        req.user = { id };
        if (id === "hidden") res.sendStatus(403);
        else setImmediate(next);
      });
      if (when === "before") app.use(verify);
      app.use("/users", router.delete("/:userId", verify, auditGate(), ok));
      const origin = await start();
      for (const id of ["bob", "hidden"]) await fetch(`${origin}/users/${id}`, { method: "DELETE" });
      const actors = (await records(2)).map((record) => record.principal_id);
      expect(actors).toEqual(["admin", when === "before" ? "admin" : undefined]);
      expect((await records(2, "execution"))[0].execution.principal_ref).toBe("admin");
    },
  );

  it("names the method that was routed after an override, and gates it as a write", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use(methodOverride("_method", { methods: ["GET", "POST"] }));
    app.delete("/posts/:id", signedIn.express, auditGate(), ok);
    const origin = await start();
    for (const method of ["GET", "POST"]) await fetch(`${origin}/posts/4?_method=DELETE`, { method });
    for (const record of await records(2))
      expect(record).toMatchObject({ action: "DELETE /posts/:id", method: "DELETE" });
    const [{ execution }] = await records(4, "execution");
    expect(execution).toMatchObject({ operation_id: "DELETE /posts/:id", access: "write" });
  });

  it("leaves `next` and `req.next` as they are without it", async () => {
    const compare = async (app, start) => {
      const seen = [];
      const note = (req, _res, next) => {
        seen.push(next === req.next);
        next();
      };
      const formats = (req, res) => res.format({ default: (_req, _res, next) => note(req, res, next) });
      app.use(note, formats, express.Router().use(note).get("/", note, formats));
      app.use((_req, _res, next) => next(new Error()));
      app.use((_error, req, res, next) => res.json([...seen, next === req.next]));
      return (await fetch(await start())).json();
    };
    const { app, start } = expressApp({}, express);
    const bare = express();
    expect(await compare(app, start)).toEqual(await compare(bare, () => listen(createServer(bare))));
  });

  it("names the route that answers after a mounted sendFile falls through", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use("/files", (_req, res) => res.sendFile(tmpdir()));
    app.use("/files", express.Router().get("/:name", ok));
    expect(await (await fetch(`${await start()}/files/a`)).text()).toBe("ok");
    expect(await records(1)).toMatchObject([{ route: "/files/:name" }]);
  });

  it("observes an error that sendFile passes on as the handler's own", async () => {
    const { app, start, finalOf } = expressApp({}, express);
    app.get("/", signedIn.express, auditGate(), (_req, res) => res.sendFile(`${tmpdir()}/no/such/file`));
    app.use((_error, _req, res, _next) => res.sendStatus(503));
    const { headers } = await fetch(await start());
    expect(headers.get("audit-status")).toBe("complete");
    expect(await finalOf(headers.get("audit-ref"))).toMatchObject({ outcome: "failure", code: "ENOENT" });
  });

  it("masks a declared route's secret before that route is first hit", async () => {
    const { app, start, records } = expressApp({}, express);
    app.use("/orgs/:org", express.Router().post("/go/:token", ok));
    await fetch(`${await start()}/orgs/1/go/abc`);
    expect(await records(1)).toMatchObject([{ status: 404, path: "/orgs/1/go/[REDACTED]" }]);
  });

  const timeouts = {
    "connect-timeout": [timeout(60_000), (req) => req.emit("timeout")],
    "a timer that answers directly": [(_req, _res, next) => next(), (req) => req.res.sendStatus(503)],
  };
  const pay = (req) => req.audit.set({ target: TARGET });
  const handlers = {
    "a promise, and answers again": async (req, res) => {
      await once(res, "close");
      await sleep(20);
      pay(req);
      await sleep(0)
        .then(() => res.json({}))
        .catch((error) => (express === express5 ? Promise.reject(error) : undefined));
    },
    "no promise": (req, res) =>
      void once(res, "close").then(() => sleep(20).then(() => res.end(void pay(req)))),
  };

  describe.each(Object.keys(timeouts))("after %s, mounted for the whole app", (name) => {
    it.each(Object.keys(handlers))(
      "the outcome is unknown for a middleware that returns %s",
      async (kind) => {
        const { app, start, records, finalOf } = expressApp({}, express);
        const [middleware, fire] = timeouts[name];
        app.use(middleware, signedIn.express, auditGate(), (req, res) => {
          setImmediate(fire, req);
          return handlers[kind](req, res);
        });
        app.use((_error, _req, res, _next) => res.headersSent || res.sendStatus(503));
        const { status, headers } = await fetch(await start(), { method: "POST" });
        expect([status, headers.get("audit-status")]).toEqual([503, "incomplete"]);
        expect(await finalOf(headers.get("audit-ref"))).toMatchObject({ outcome: "unknown" });
        expect(await records(1)).toMatchObject([{ status: 503, target: TARGET }]);
      },
    );
  });

  it("takes what an async handler sets after it has answered", async () => {
    const { app, start, records } = expressApp({}, express);
    app.post("/", async (req, res) => {
      await once(res.send("ok"), "close");
      await sleep(20);
      pay(req);
    });
    await fetch(await start(), { method: "POST" });
    expect(await records(1)).toMatchObject([{ outcome: "success", target: TARGET }]);
  });

  it("records a handler that gives up on a client that has left", async () => {
    const { app, start, records } = expressApp({}, express);
    const leaving = new AbortController();
    app.get("/", async (_req, res) => {
      leaving.abort();
      await once(res, "close");
    });
    await fetch(await start(), { signal: leaving.signal }).catch(() => {});
    expect(await records(1)).toMatchObject([{ outcome: "aborted" }]);
  });
});

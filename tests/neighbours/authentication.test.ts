import { createServer } from "node:http";
import cookie from "@fastify/cookie";
import fastifySession from "@fastify/session";
import { betterAuth } from "better-auth";
import { memoryAdapter } from "better-auth/adapters/memory";
import { admin, organization } from "better-auth/plugins";
import { expressjwt } from "express-jwt";
import { auth as bearer } from "express-oauth2-jwt-bearer";
import session from "express-session";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import jwt from "jsonwebtoken";
import { Passport } from "passport";
import { auditGate } from "sealtrail/express";
import { describe, expect, it } from "vitest";
import { expressApp, fastifyApp, honoApp, listen, signedIn } from "../support/http.ts";

const SECRET = "a-session-secret-of-32-characters";
const REF = expect.stringMatching(/^[\da-f]{32}$/);
const ok = (_req, res) => res.send("ok");
const sessions = () => session({ secret: SECRET, resave: false, saveUninitialized: false });

/** Posts to one origin, and keeps its cookies as a browser does. */
function browser(origin, send = fetch) {
  const jar = new Map();
  return async (path, json = {}, status = 200) => {
    const headers = { origin, "content-type": "application/json", cookie: [...jar.values()].join("; ") };
    const response = await send(origin + path, { method: "POST", headers, body: JSON.stringify(json) });
    for (const [pair] of response.headers.getSetCookie().map((line) => line.split(";")))
      jar.set(pair.split("=")[0], pair);
    expect(response.status).toBe(status);
    return response;
  };
}

describe("with no options, beside the real", () => {
  it("better-auth, with an organisation and an impersonation", async () => {
    const tables = ["user", "session", "account", "verification", "organization", "member", "invitation"];
    const database = Object.fromEntries(tables.map((name) => [name, []]));
    const auth = betterAuth({
      baseURL: "http://127.0.0.1",
      secret: SECRET,
      database: memoryAdapter(database),
      telemetry: { enabled: false },
      emailAndPassword: { enabled: true, password: { hash: async (text) => text, verify: async () => true } },
      plugins: [admin(), organization()],
    });
    const { app, records } = honoApp({ routePrefix: "/things" });
    app.post("/api/auth/*", (c) => auth.handler(c.req.raw));
    app.use(async (c, next) => {
      const found = await auth.api.getSession({ headers: c.req.raw.headers });
      if (c.req.query("whole")) c.set("session", found);
      else for (const name of ["user", "session"]) c.set(name, found[name]);
      await next();
    });
    app.post("/things", (c) => c.text("ok"));
    const [kim, sam] = [1, 2].map(() => browser("http://127.0.0.1", app.request));
    const password = "long-enough-password";
    await kim("/api/auth/sign-up/email", { name: "Kim", email: "kim@app.example", password });
    await sam("/api/auth/sign-up/email", { name: "Sam", email: "sam@app.example", password });
    const [customer, agent] = database.user;
    agent.role = "admin";
    await kim("/api/auth/organization/create", { name: "Acme", slug: "acme" });
    await sam("/api/auth/admin/impersonate-user", { userId: customer.id });
    for (const post of [kim, sam]) for (const path of ["/things", "/things?whole=1"]) await post(path);
    const who = { principal_id: customer.id, principal_name: "Kim", session_ref: REF };
    const own = { ...who, tenant_id: database.organization[0].id };
    const helped = { ...who, via: { id: agent.id, type: "user" } };
    const all = await records(4);
    expect(all).toMatchObject([own, own, helped, helped]);
    expect([all[0].via, new Set(all.map((record) => record.session_ref)).size]).toEqual([undefined, 2]);
  });

  it("passport, when an administrator logs in as a customer", async () => {
    const passport = new Passport();
    passport.serializeUser(({ id }, done) => done(null, id));
    passport.deserializeUser((id, done) => done(null, { id }));
    const { app, start, records } = expressApp();
    app.use(sessions(), passport.session());
    app.post("/become/:id", (req, res) => req.login({ id: req.params.id }, () => res.send("ok")));
    app.post("/things", ok);
    const post = browser(await start());
    for (const path of ["/become/admin-1", "/become/c-7", "/things"]) await post(path);
    expect((await records(3)).map((record) => record.principal_id)).toEqual(["admin-1", "admin-1", "c-7"]);
  });

  it.each([{ userId: 7 }, { user: { id: 7 } }, { user: "7" }, { user_id: 7 }])(
    "express-session with %j",
    async (data) => {
      const { app, start, records } = expressApp();
      const ids = [];
      app.use(sessions());
      app.post("/login", (req, res) => res.json(ids.push(Object.assign(req.session, data).id)));
      app.post("/logout", (req, res) => req.session.destroy(() => res.send("bye")));
      const post = browser(await start());
      for (const path of ["/login", "/logout", "/logout"]) await post(path);
      const [login, logout, nobody] = await records(3);
      expect(login).toMatchObject({ principal_id: "7", session_ref: REF });
      expect(logout).toMatchObject({ principal_id: "7", session_ref: login.session_ref });
      expect([nobody.principal_id, nobody.session_ref]).toEqual([undefined, undefined]);
      expect(JSON.stringify([login, logout])).not.toContain(ids[0]);
    },
  );

  it("express-session, whose user passes a gate only once the app has vouched for them", async () => {
    const { app, start, records, warnings } = expressApp();
    app.use(sessions(), (req, _res, next) => {
      if (req.session.hasSecondFactor) req.audit.identify(req.session.userId);
      next();
    });
    app.post("/password", (req, res) => res.json(Object.assign(req.session, { userId: 7 })));
    app.post("/code", (req, res) => res.json(Object.assign(req.session, { hasSecondFactor: true })));
    app.post("/pay", auditGate(), ok);
    const post = browser(await start());
    await post("/password");
    await post("/pay", {}, 401);
    await post("/code");
    await post("/pay");
    const [, refused, , paid] = await records(4);
    expect(refused).toMatchObject({ outcome: "denied", principal_id: "7", session_ref: REF });
    expect(paid).toMatchObject({ principal_id: "7", session_ref: refused.session_ref });
    await records(2, "execution");
    expect(warnings).toEqual([expect.stringContaining("call audit.identify(id) before the gate")]);
  });

  it("@fastify/session", async () => {
    const { app, start, records } = fastifyApp();
    app.register(cookie).register(fastifySession, { secret: SECRET, cookie: { secure: false } });
    app.post("/login", async (request) => request.session.set("user", { id: 7 }) ?? "ok");
    app.post("/logout", (request) => request.session.destroy().then(() => "bye"));
    const post = browser(await start());
    for (const path of ["/login", "/logout", "/logout"]) await post(path);
    const all = await records(3);
    expect(all.map((record) => record.principal_id)).toEqual(["7", "7", undefined]);
    expect(all.map((record) => record.session_ref)).toEqual([REF, all[0].session_ref, undefined]);
  });

  it("express-jwt", async () => {
    const { app, start, records } = expressApp();
    app.get("/", expressjwt({ secret: SECRET, algorithms: ["HS256"] }), ok);
    const origin = await start();
    const act = { sub: "s_2", act: { sub: "earlier" } };
    for (const claims of [{ user: { id: 7 } }, { id: 7, type: "access" }, { sub: "7", id: "token-1", act }])
      await fetch(origin, { headers: { authorization: `Bearer ${jwt.sign(claims, SECRET)}` } });
    expect((await records(3)).map((r) => [r.principal_id, r.principal_type, r.via])).toEqual([
      ["7", undefined, undefined],
      ["7", undefined, undefined],
      ["7", undefined, { id: "s_2" }],
    ]);
  });

  it("express-oauth2-jwt-bearer", async () => {
    const { publicKey, privateKey } = await generateKeyPair("RS256");
    const keys = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: "1", alg: "RS256" }] });
    const issuer = await listen(
      createServer((_req, res) => res.setHeader("content-type", "application/json").end(keys)),
    );
    const { app, start, records } = expressApp();
    app.get("/", bearer({ issuer, audience: "api", jwksUri: `${issuer}/keys` }), ok);
    const claims = { sub: "m2m@clients", org_id: "org_1", gty: "client-credentials", act: { sub: "s_2" } };
    const token = await new SignJWT({ ...claims, iss: issuer, aud: "api" })
      .setProtectedHeader({ alg: "RS256", kid: "1" })
      .setIssuedAt()
      .setExpirationTime("1h")
      .sign(privateKey);
    await fetch(await start(), { headers: { authorization: `Bearer ${token}` } });
    const [record] = await records(1);
    const who = {
      principal_id: "m2m@clients",
      principal_type: "service",
      tenant_id: "org_1",
      via: { id: "s_2" },
    };
    expect(record).toMatchObject({ status: 200, ...who });
    expect(JSON.stringify(record)).not.toContain(token.split(".")[2]);
  });
});

describe("with no options, on the published shape of", () => {
  const clerk = { userId: "u_7", orgId: "org_1", sessionId: "sess_1", actor: { sub: "s_2" } };
  const claims = { sub: "u_7", org_id: "org_1", sid: "sess_1", act: { sub: "s_2" } };
  const whole = ["u_7", "org_1", "s_2", REF];
  const marked = Object.assign(() => clerk, { [Symbol.for("@clerk/express.auth")]: true });
  const keycloak = { sub: "u_7", impersonator: { id: "s_2", username: "sam" } };
  const workos = { user: { id: "u_7" }, organizationId: "org_1", impersonator: { email: "s@app.example" } };
  const authJs = { user: { name: "Kim", email: "kim@app.example" } };

  const apps = {
    async express({ locals, ...left }, ...before) {
      const built = expressApp();
      built.app.use((req, res, next) => {
        Object.assign(req, left);
        Object.assign(res.locals, locals);
        next();
      });
      built.app.get("/", before, ok);
      await fetch(await built.start());
      return built;
    },
    async fastify(left) {
      const built = fastifyApp();
      await built.app
        .get("/", { preHandler: async (request) => void Object.assign(request, left) }, async () => "ok")
        .inject("/");
      return built;
    },
    async hono(left) {
      const built = honoApp();
      built.app.use((c, next) => {
        for (const name in left) c.set(name, left[name]);
        return next();
      });
      await built.app.get("/", (c) => c.text("ok")).request("/");
      return built;
    },
  };

  it.each([
    ["a user", { user: { _id: "u_7" } }, 200],
    ["Clerk", { auth: marked }, 200],
    ["Auth.js", { locals: { session: { ...authJs, expires: "2030-01-01T00:00:00.000Z" } } }, 200],
    ["better-auth", { session: { user: { id: "u_7" }, session: { expiresAt: new Date() } } }, 200],
    ["the app's own session", { session: { user: { id: "u_7" } } }, 401],
    ["that session, handed to templates", { locals: { session: { uid: "u_7" } } }, 401],
    ["a name that was only parsed", { auth: { username: "root", password: "guess" } }, 401],
  ])("%s, a gate answers as is safe", async (_name, left, status) => {
    const [record] = await (await apps.express(left, auditGate())).records(1);
    expect(record).toMatchObject({ status, principal_id: expect.any(String) });
  });

  it("a known user, identify() in the handler adds who really acted", async () => {
    const { app, records } = honoApp();
    app.get("/", signedIn.hono, (c) => c.text("ok", c.get("audit").identify({ id: "u_a", via: "s_2" })));
    await app.request("/");
    expect(await records(1)).toMatchObject([{ principal_id: "u_a", via: { id: "s_2" } }]);
  });

  it.each([
    ["Clerk", "express", { auth: marked }, whole],
    ["Clerk", "fastify", { auth: clerk }, whole],
    ["Clerk", "hono", { clerkAuth: () => clerk }, whole],
    [
      "Clerk, signed out",
      "fastify",
      { auth: { userId: null, orgId: null, sessionId: null, actor: null } },
      [],
    ],
    ["Auth.js", "express", { locals: { session: authJs } }, ["kim@app.example"]],
    ["Auth.js with a token", "hono", { authUser: { session: authJs, token: { sub: "u_7" } } }, ["u_7"]],
    ["Auth.js with a database", "hono", { authUser: { session: authJs, user: { id: "u_7" } } }, ["u_7"]],
    ["express-openid-connect", "express", { oidc: { user: claims } }, whole],
    ["hono/jwt", "hono", { jwtPayload: claims }, whole],
    ["@fastify/jwt", "fastify", { user: claims }, whole],
    [
      "keycloak-connect",
      "express",
      { kauth: { grant: { access_token: { content: keycloak } } } },
      ["u_7", undefined, "s_2"],
    ],
    ["Supabase", "hono", { user: { sub: "u_7", session_id: "sess_1" } }, ["u_7", undefined, undefined, REF]],
    ["Firebase", "hono", { user: { uid: "u_7", firebase: { tenant: "org_1" } } }, ["u_7", "org_1"]],
    ["WorkOS", "express", { user: workos }, ["u_7", "org_1", "s@app.example"]],
    [
      "a lean Mongoose user",
      "express",
      { user: { _id: { toString: () => "u_7" }, email: "k@app.example" } },
      ["u_7"],
    ],
    ["a session with nobody in it", "express", { session: { id: "sess_1", cart: [] } }, []],
    ["a name that is not verified yet", "express", { auth: { user: "root", password: "guess" } }, []],
    ["another library's auth()", "express", { auth: () => expect.unreachable() }, []],
    ["a permission to act", "hono", { jwtPayload: { sub: "u_7", may_act: { sub: "s_2" } } }, ["u_7"]],
  ])("%s on %s", async (_name, framework, left, [id, tenant, via, sessionRef]) => {
    const { records, warnings } = await apps[framework](left);
    const [record] = await records(1);
    expect([record.principal_id, record.tenant_id, record.via?.id, record.session_ref]).toEqual([
      id,
      tenant,
      via,
      sessionRef,
    ]);
    expect(warnings).toEqual([]);
  });
});

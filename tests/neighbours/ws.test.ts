import { once } from "node:events";
import { createServer, get, Server } from "node:http";
import { setTimeout } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { createAdaptorServer as createAdaptorServer2, upgradeWebSocket } from "hono-node-server2";
import { auditExpress } from "sealtrail/express";
import { auditFetch } from "sealtrail/fetch";
import { auditGate, auditHono } from "sealtrail/hono";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { expressApp, fastifyApp, honoApp, listen, memoryTrail, signedIn } from "../support/http.ts";

const HANDSHAKE = {
  connection: "upgrade",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

const SERVERS = {
  async express() {
    const built = expressApp();
    const server = createServer(built.app);
    return { ...built, server, origin: await listen(server) };
  },
  async fastify() {
    const built = fastifyApp();
    return { ...built, server: built.app.server, origin: await built.start() };
  },
  hono: () => onHono(honoApp()),
  "hono with node-server 2": () => onHono(honoApp(), createAdaptorServer2),
  async "hono, mounted once it listens"() {
    const [trail, app] = [memoryTrail(), new Hono()];
    const built = await onHono({ ...trail, app });
    app.use(auditHono({ service: trail.service }));
    return built;
  },
  fetch() {
    const trail = memoryTrail();
    const fetch = auditFetch({ service: trail.service })(() => new Response(null, { status: 404 }));
    return onHono({ ...trail, app: { fetch } });
  },
};

async function onHono(built, create = createAdaptorServer) {
  const server = create({ fetch: built.app.fetch });
  // Closed before the next test, whose server is then the only one.
  const closed = new Promise((resolve) => server.on("close", resolve));
  onTestFinished(() => closed);
  return { ...built, server, origin: await listen(server) };
}

function connect(url, user) {
  const socket = new WebSocket(url, { headers: { "x-user": user } }).on("error", () => {});
  onTestFinished(() => socket.terminate());
  return once(socket, "open").catch(() => {});
}

describe.each(Object.keys(SERVERS))("beside ws on %s", (framework) => {
  it("each upgrade has one record, with its answer and its user", async () => {
    const { server, origin, records, warnings } = await SERVERS[framework]();
    const verifyClient = ({ req }, done) => {
      const id = req.headers["x-user"];
      if (id === "cut") return req.socket.destroy();
      req.user = id && { id };
      return id === "slow" ? setImmediate(done, true) : done(id !== "");
    };
    new WebSocketServer({ server, verifyClient });
    for (const user of ["u_a", "slow", ""]) await connect(`${origin}/chat?token=abcd`, user);
    const chat = { method: "GET", path: "/chat", query: { token: "[REDACTED]" }, ip: "127.0.0.1" };
    expect(await records(3)).toMatchObject([
      { ...chat, status: 101, outcome: "success", principal_id: "u_a" },
      { ...chat, status: 101, outcome: "success", principal_id: "slow" },
      { ...chat, status: 401, outcome: "denied" },
    ]);
    await connect(`${origin}/chat`, "cut");
    expect((await records(4))[3]).toMatchObject({ outcome: "aborted" });
    expect(warnings).toEqual([]);
  });

  it("once ws has closed, an upgrade is a plain request again", async () => {
    const { server, origin, records } = await SERVERS[framework]();
    new WebSocketServer({ server }).close();
    const [response] = await once(
      get(origin, { headers: { connection: "upgrade", upgrade: "h2c" } }),
      "response",
    );
    expect(response.resume().statusCode).toBe(404);
    expect(await records(1)).toMatchObject([{ status: 404 }]);
  });
});

const pause = (_, next) => setTimeout(5).then(next);

/** Each gives the server's `fetch`, for an app with these routes. */
const MOUNTS = {
  first: (service, routes) => new Hono().use(auditHono({ service })).route("/", routes).fetch,
  "behind a middleware that waits": (service, routes) =>
    new Hono().use(pause, auditHono({ service })).route("/", routes).fetch,
  "around the app": (service, routes) => auditFetch({ service })(routes.fetch),
};

async function upgradeOn(mount, path, upgrade, ...middleware) {
  const [trail, routes] = [memoryTrail(), new Hono()];
  const accept = upgradeWebSocket(() => ({}));
  routes.get("/open", ...middleware, accept).get("/denied", (c) => c.text("No", 401));
  const verifyClient = ({ req }) => !req.url.endsWith("?foreign");
  const websocket = { server: new WebSocketServer({ noServer: true, verifyClient }) };
  const app = { fetch: mount(trail.service, routes) };
  const { origin } = await onHono({ app }, (options) => createAdaptorServer2({ ...options, websocket }));
  const request = get(origin + path, { headers: { ...HANDSHAKE, upgrade } });
  const [response] = await Promise.race([once(request, "upgrade"), once(request, "response")]);
  response.socket.destroy();
  return { ...trail, status: response.statusCode };
}

describe.each(Object.entries(MOUNTS))("with node-server's own WebSockets, mounted %s", (_, mount) => {
  it.each([
    ["/open", "websocket", 101],
    ["/denied", "websocket", 401],
    ["/missing", "websocket", 404],
    ["/open", "h2c", 400],
    ["/open?foreign", "websocket", 401],
  ])("%s as %s gets %i, and one record", async (path, upgrade, expected) => {
    const { status, records } = await upgradeOn(mount, path, upgrade);
    expect(status).toBe(expected);
    expect(await records(1)).toMatchObject([{ path: path.split("?")[0], status }]);
  });
});

describe.each(["first", "behind a middleware that waits"])("a gated upgrade, mounted %s", (mount) => {
  it.each([
    ["/open", 101, "success"],
    ["/open?foreign", 401, "denied"],
  ])("%s ends as its handshake does", async (path, status, outcome) => {
    const gate = auditGate({ operation: "chat.open" });
    const { records, finalOf } = await upgradeOn(MOUNTS[mount], path, "websocket", signedIn.hono, gate);
    const [record] = await records(1);
    expect(record).toMatchObject({ status, outcome, route: "/open", principal_id: expect.any(String) });
    expect(await finalOf(record.audit_ref)).toMatchObject({ outcome });
  });
});

it("records each of two upgrades that come in one tick", async () => {
  const { server, records } = await SERVERS.express();
  const sockets = new WebSocketServer({ noServer: true });
  // As after an uncaught exception, which leaves the tick's callbacks for the next upgrade's.
  const held = [];
  const relay = createServer().on("upgrade", (...upgrade) => {
    if (held.push(upgrade) === 2) for (const each of held) server.emit("upgrade", ...each);
  });
  server.on("upgrade", (...upgrade) => sockets.handleUpgrade(...upgrade, () => {}));
  const relayed = await listen(relay);
  await Promise.all([connect(`${relayed}/a`, "u_a"), connect(`${relayed}/b`, "u_a")]);
  expect((await records(2)).map(({ path }) => path).sort()).toEqual(["/a", "/b"]);
});

it("shows a library no listener for upgrades but the app's, and keeps a tracer's later patch", async () => {
  const { server, origin, records } = await SERVERS.express();
  await fetch(origin);
  new WebSocketServer({ server });
  const emit = vi.spyOn(Server.prototype, "emit");
  onTestFinished(() => emit.mockRestore());
  await connect(origin, "u_a");
  expect(server.listenerCount("upgrade")).toBe(1);
  expect(emit.mock.calls.map(([name]) => name)).toContain("upgrade");
  expect((await records(2))[1]).toMatchObject({ status: 101 });
});

it("gives each service on a server one record of an upgrade, and leaves no listener behind", async () => {
  const [{ app, service, records }, other] = [expressApp(), memoryTrail()];
  app.use(auditExpress({ service }), auditExpress({ service: other.service }));
  const server = createServer(app);
  const origin = await listen(server);
  const sockets = new WebSocketServer({ server });
  await connect(origin, "u_a");
  sockets.close();
  expect(server.listenerCount("upgrade")).toBe(0);
  await once(get(origin, { headers: { connection: "upgrade", upgrade: "h2c" } }), "response");
  for (const recordsOf of [records, other.records])
    expect(await recordsOf(2)).toMatchObject([{ status: 101 }, { status: 404 }]);
});

it("takes no other server's upgrade for a Hono app's", async () => {
  const [first, second, plain] = [honoApp(), honoApp(), createServer(() => {})];
  new WebSocketServer({ server: plain });
  await connect(await listen(plain), "u_a");
  const [{ server, origin }] = [await onHono(first), await onHono(second)];
  new WebSocketServer({ server });
  await connect(origin, "u_a");
  await fetch(`${origin}/health`);
  await connect(`${origin}/known`, "u_a");
  expect(await first.records(1)).toMatchObject([{ path: "/known" }]);
  await second.records(0);
});

it("records a first upgrade beside a Hono server that is not audited", async () => {
  const [audited, metrics] = [honoApp(), { app: new Hono() }];
  const [other, own] = [await onHono(metrics), await onHono(audited)];
  for (const { server } of [other, own]) new WebSocketServer({ server });
  await fetch(other.origin);
  await connect(`${other.origin}/other`, "u_a");
  await connect(`${own.origin}/own`, "u_a");
  expect(await audited.records(1)).toMatchObject([{ path: "/own", status: 101 }]);
});

it("records no other Hono server's upgrade once it is told its own", async () => {
  const { service, records } = memoryTrail();
  const audit = auditHono({ service });
  const [other, own] = [await onHono({ app: new Hono() }), await onHono({ app: new Hono().use(audit) })];
  audit.watch(own.server);
  for (const { server } of [other, own]) new WebSocketServer({ server });
  await connect(`${other.origin}/other`, "u_a");
  await connect(`${own.origin}/own`, "u_a");
  expect(await records(1)).toMatchObject([{ path: "/own" }]);
});

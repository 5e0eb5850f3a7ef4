import { once } from "node:events";
import { createServer } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import express from "express";
import expressWs from "express-ws";
import { auditExpress } from "sealtrail/express";
import { Server } from "socket.io";
import { io } from "socket.io-client";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { expressApp, honoApp, listen, memoryTrail } from "../support/http.ts";

describe("beside express-ws", () => {
  async function connect(path) {
    const [trail, app] = [memoryTrail(), express()];
    const server = createServer(app);
    expressWs(app, server, { leaveRouterUntouched: true });
    app.use(auditExpress({ service: trail.service }));
    // By callback, as a session store answers.
    app.use((req, res, next) =>
      setTimeout(() => {
        if (req.query.user) req.user = { id: req.query.user };
        if (req.user) next();
        else res.sendStatus(401);
      }, 20),
    );
    app.ws("/shared/:token", (socket) => socket.send("welcome"));
    const socket = new WebSocket((await listen(server)) + path);
    onTestFinished(() => socket.terminate());
    const isOpen = await Promise.race([
      once(socket, "message").then(() => true),
      once(socket, "close").then(() => false),
    ]);
    return { isOpen, record: (await trail.records(1))[0] };
  }

  it("records an open socket with its path, route and user", async () =>
    expect(await connect("/shared/marlin?user=u_a")).toMatchObject({
      isOpen: true,
      record: {
        status: 101,
        outcome: "success",
        path: "/shared/[REDACTED]",
        route: "/shared/:token",
        principal_id: "u_a",
      },
    }));

  it("records the app's refusal", async () =>
    expect(await connect("/shared/marlin")).toMatchObject({
      isOpen: false,
      record: { status: 401, outcome: "denied", path: "/shared/[REDACTED]" },
    }));

  it("records a socket that no route takes", async () =>
    expect(await connect("/missing?user=u_a")).toMatchObject({
      isOpen: false,
      record: { outcome: "aborted", path: "/missing", principal_id: "u_a" },
    }));
});

describe("beside Socket.IO", () => {
  async function attach(server, options) {
    const sockets = new Server(server, options);
    // Closed before the next test, whose server is then the only one.
    const closed = once(server, "close");
    onTestFinished(() => closed);
    const origin = await listen(server);
    onTestFinished(() => sockets.engine.close());
    return origin;
  }

  async function connect(origin) {
    const socket = io(origin, { forceNew: true, reconnection: false, transports: ["websocket"] });
    onTestFinished(() => void socket.close());
    await new Promise((resolve) => socket.io.on("open", resolve));
  }

  it.each([
    ["Express", expressApp, createServer, {}],
    ["Express, serving no client", expressApp, createServer, { serveClient: false }],
    ["Hono", honoApp, ({ fetch }) => createAdaptorServer({ fetch }), {}],
  ])("records an upgrade before any request on %s", async (_, build, serve, options) => {
    const { app, records } = build();
    await connect(await attach(serve(app), options));
    expect(await records(1)).toMatchObject([{ path: "/socket.io/", status: 101 }]);
  });

  it.each([
    ["Express", expressApp, createServer],
    ["Hono", honoApp, ({ fetch }) => createAdaptorServer({ fetch })],
  ])("records each poll once on %s, and a look-alike that reaches the app", async (_, build, serve) => {
    const { app, records } = build();
    const origin = await attach(serve(app));
    for (const path of [
      "/socket.io/?EIO=4&transport=polling",
      "/socket.io/?EIO=4&transport=none",
      "/own?EIO=4",
    ])
      await (await fetch(origin + path)).text();
    expect(await records(3)).toMatchObject([
      { path: "/socket.io/", status: 200 },
      { path: "/socket.io/", status: 400 },
      { path: "/own", status: 404 },
    ]);
  });

  it("takes no upgrade of another server for an Express app whose own is known", async () => {
    const { app, records } = expressApp();
    const other = await attach(createServer(() => {}));
    const origin = await listen(createServer(app));
    await connect(other);
    await fetch(`${origin}/own`);
    expect(await records(1)).toMatchObject([{ path: "/own" }]);
  });
});

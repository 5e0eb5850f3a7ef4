import { once } from "node:events";
import { compress } from "hono/compress";
import { cors } from "hono/cors";
import { jwt, sign } from "hono/jwt";
import { requestId } from "hono/request-id";
import { secureHeaders } from "hono/secure-headers";
import { createAdaptorServer, upgradeWebSocket } from "hono-node-server2";
import { auditGate } from "sealtrail/hono";
import { describe, expect, it } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { honoApp, listen, signedIn } from "../support/http.ts";

const TEXT = "compress me ".repeat(1000);

describe.each([
  ["observe", () => [], null],
  ["gate", () => [auditGate()], "complete"],
])("%s", (_mode, gate, auditStatus) => {
  it("hono/jwt", async () => {
    const { app, start, records } = honoApp();
    app.get("/", jwt({ secret: "key", alg: "HS256" }), ...gate(), (c) => c.text("ok"));
    const origin = await start();
    for (const key of ["key", "forged"])
      await fetch(origin, { headers: { authorization: `Bearer ${await sign({ sub: "u_a" }, key)}` } });
    expect((await records(2)).map(({ outcome, principal_id }) => [outcome, principal_id])).toEqual([
      ["success", "u_a"],
      ["denied", undefined],
    ]);
  });

  it("hono/compress, cors, secure-headers and request-id", async () => {
    const { app, start, records } = honoApp();
    app.use(requestId(), secureHeaders(), cors(), compress());
    app.get("/", signedIn.hono, ...gate(), (c) => c.text(TEXT));
    const response = await fetch(await start(), { headers: { "accept-encoding": "gzip" } });
    expect(await response.text()).toBe(TEXT);
    const names = [
      "content-encoding",
      "access-control-allow-origin",
      "x-content-type-options",
      "audit-status",
    ];
    expect(names.map((name) => response.headers.get(name))).toEqual(["gzip", "*", "nosniff", auditStatus]);
    const [record] = await records(1);
    expect(record).toMatchObject({ outcome: "success", request_id: response.headers.get("x-request-id") });
    expect(record.response_size).toBeLessThan(200);
  });

  it("hono/compress alone, which copies the handler's response", async () => {
    const { app, start } = honoApp();
    app.use(compress()).get("/", signedIn.hono, ...gate(), (c) => c.json(TEXT));
    const response = await fetch(await start(), { headers: { "accept-encoding": "gzip" } });
    expect([await response.json(), response.headers.get("audit-status")]).toEqual([TEXT, auditStatus]);
  });

  it("a WebSocket", async () => {
    const { app, records, finalOf } = honoApp();
    const echo = upgradeWebSocket(() => ({ onMessage: ({ data }, socket) => socket.send(data) }));
    app.get("/live", signedIn.hono, ...gate(), echo);
    const websocket = { server: new WebSocketServer({ noServer: true }) };
    const origin = await listen(createAdaptorServer({ fetch: app.fetch, websocket }));
    const socket = new WebSocket(`${origin.replace("http", "ws")}/live`);
    await once(socket, "open");
    socket.send("hello");
    expect(String(await once(socket, "message"))).toMatch(/^hello/);
    socket.terminate();
    const [record] = await records(1);
    expect(record).toMatchObject({ status: 101, outcome: "success", route: "/live", ip: "127.0.0.1" });
    if (auditStatus) expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "success" });
  });
});

import { once } from "node:events";
import compress from "@fastify/compress";
import jwt from "@fastify/jwt";
import websocket from "@fastify/websocket";
import { auditGate } from "sealtrail/fastify";
import { describe, expect, it } from "vitest";
import { WebSocket } from "ws";
import { fastifyApp, signedIn } from "../support/http.ts";

describe.each([
  ["observe", () => [], null],
  ["gate", () => [auditGate()], "complete"],
])("%s", (_mode, gate, auditStatus) => {
  it("@fastify/jwt", async () => {
    const { app, start, records } = fastifyApp();
    await app.register(jwt, { secret: "key" });
    app.get("/", { onRequest: (request) => request.jwtVerify(), preHandler: gate() }, async () => "ok");
    const origin = await start();
    const token = app.jwt.sign({ sub: "u_a" });
    for (const given of [token, `${token.slice(0, -4)}AAAA`])
      await fetch(origin, { headers: { authorization: `Bearer ${given}` } });
    expect((await records(2)).map(({ outcome, principal_id }) => [outcome, principal_id])).toEqual([
      ["success", "u_a"],
      ["denied", undefined],
    ]);
  });

  it.each([2000, 5e6])("@fastify/compress, on %i bytes", async (size) => {
    const { app, start, records } = fastifyApp();
    await app.register(compress);
    const text = "a".repeat(size);
    app.get("/", { preHandler: [signedIn.fastify, ...gate()] }, async () => text);
    const response = await fetch(await start(), { headers: { "accept-encoding": "gzip" } });
    expect((await response.text()) === text).toBe(true);
    expect([response.headers.get("content-encoding"), response.headers.get("audit-status")]).toEqual([
      "gzip",
      auditStatus,
    ]);
    const [record] = await records(1);
    expect(record.outcome).toBe("success");
    expect(record.response_size).toBeLessThan(size / 10);
  });

  it("@fastify/websocket", async () => {
    const { app, start, records, finalOf } = fastifyApp();
    await app.register(websocket);
    const echo = (socket) => socket.on("message", (data) => socket.send(data));
    app.get("/live", { websocket: true, preHandler: [signedIn.fastify, ...gate()] }, echo);
    app.get(
      "/shut",
      { websocket: true, preHandler: async (_request, reply) => reply.code(403).send() },
      echo,
    );
    const origin = (await start()).replace("http", "ws");
    const socket = new WebSocket(`${origin}/live`);
    await once(socket, "open");
    const [record] = await records(1);
    expect(record).toMatchObject({ status: 101, outcome: "success", route: "/live", principal_id: "u_a" });
    if (auditStatus) expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "success" });
    for (const each of [socket, await app.injectWS("/live")]) {
      each.send("hello");
      expect(String(await once(each, "message"))).toMatch(/^hello/);
      each.terminate();
    }
    await once(new WebSocket(`${origin}/shut`), "error");
    expect((await records(3)).map(({ status, outcome }) => [status, outcome])).toEqual([
      [101, "success"],
      [101, "success"],
      [403, "denied"],
    ]);
  });
});

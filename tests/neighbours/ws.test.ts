import { once } from "node:events";
import { createServer, get } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { expressApp, fastifyApp, honoApp, listen } from "../support/http.ts";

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
  async hono() {
    const built = honoApp();
    const server = createAdaptorServer({ fetch: built.app.fetch });
    const origin = await listen(server);
    // Hono shows its server only with a request.
    await fetch(`${origin}/health`);
    return { ...built, server, origin };
  },
};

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

import type { Server } from "node:http";
import { type Handler, Hono } from "hono";
import { stream } from "hono/streaming";
import { authenticate, EXPORT, exportChunks, HEALTH, ROUTES, type Route } from "../api.ts";
import type { Shape } from "../suites.ts";
import type { Recorder } from "./recorder.ts";

// The newest adapter that this Node supports, as a user would have.
const { createAdaptorServer } = await (Number.parseInt(process.versions.node, 10) >= 22
  ? import("hono-node-server2")
  : import("@hono/node-server"));

function handlerOf(route: Route): Handler {
  const respond = (c: Parameters<Handler>[0], body?: { items: unknown[] }): Response => {
    const call = { userId: c.get("user").id, id: c.req.param("id"), limit: c.req.query("limit"), body };
    const { status, json } = route.answer(call);
    return c.json(json, status);
  };
  return route.hasBody ? async (c) => respond(c, await c.req.json()) : (c) => respond(c);
}

export async function createServer(recorder: Recorder, { chunks = 0 }: Shape): Promise<Server> {
  const { first, perRoute } = (await recorder.hono?.()) ?? {};
  const app = new Hono();
  if (first) app.use(first);
  app.use((c, next) => {
    const { user, tenant } = authenticate(c.req.header("authorization"));
    c.set("user", user);
    c.set("tenant", tenant);
    return next();
  });
  app.get(HEALTH.path, (c) => c.json(HEALTH.json));
  app.get(EXPORT.path, (c) =>
    stream(c, async (output) => {
      for (const chunk of exportChunks(chunks)) await output.write(chunk);
    }),
  );
  for (const route of Object.values<Route>(ROUTES)) {
    if (perRoute) app.on(route.method, route.path, perRoute(route.operation));
    app.on(route.method, route.path, handlerOf(route));
  }
  return createAdaptorServer({ fetch: app.fetch }) as Server;
}

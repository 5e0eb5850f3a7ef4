import { once } from "node:events";
import { request } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { createAdaptorServer as createServer2 } from "hono-node-server2";
import { auditHono } from "sealtrail/hono";
import { expect, it } from "vitest";
import { listen, memoryTrail } from "../support/http.ts";

it.each([
  ["1", createAdaptorServer, false],
  ["2", createServer2, false],
  ["2, watched", createServer2, true],
])("a bad Host has one record on @hono/node-server %s", async (_, createServer, isWatched) => {
  const { service, records } = memoryTrail();
  const audit = auditHono({ service });
  const app = new Hono().use(audit, auditHono({ service }));
  app.get("/own", (c) => c.text("No", 400));
  const server = createServer({ fetch: app.fetch });
  if (isWatched) audit.watch(server);
  const origin = await listen(server);
  for (const [path, host] of [
    ["/first", "bad host"],
    ["/own", "app.test"],
    ["/later", "a/b"],
  ]) {
    const [response] = await once(request(origin + path, { headers: { host } }).end(), "response");
    await once(response.resume(), "end");
  }
  expect((await records(3)).map(({ path, status, outcome, ip }) => [path, status, outcome, ip])).toEqual(
    ["/first", "/own", "/later"].map((path) => [path, 400, "failure", "127.0.0.1"]),
  );
});

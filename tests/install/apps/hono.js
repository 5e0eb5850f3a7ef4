import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { auditHono } from "sealtrail/hono";

const app = new Hono();
app.use(auditHono());
app.get("/users/:id", (c) => c.text("ok"));

const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, async ({ port }) => {
  const response = await fetch(`http://127.0.0.1:${port}/users/42?token=secret`);
  console.log(response.status);
  server.close();
});

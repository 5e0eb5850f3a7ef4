import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { auditHono } from "sealtrail/hono";

const app = new Hono();
app.use(auditHono({ principal: (c) => c.req.header("x-user") }));
app.get("/invoices", (c) => c.text("ok"));

// One request for each user on the command line.
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, async ({ port }) => {
  for (const user of process.argv.slice(2)) {
    await fetch(`http://127.0.0.1:${port}/invoices`, { headers: { "x-user": user } });
  }
  server.close();
});

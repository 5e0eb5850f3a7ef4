// Bun and Deno both serve a module's default export.
import { Hono } from "hono";
import { streamText } from "hono/streaming";
import { auditGate, auditHono } from "sealtrail/hono";

const app = new Hono();
app.use(auditHono());
app.use((c, next) => {
  c.set("user", { id: "u_1" });
  return next();
});

app.get("/users/:id", (c) => {
  c.get("audit").log({ action: "user.viewed", target: { type: "user", id: c.req.param("id") } });
  return c.text("é");
});
app.get("/stream", (c) =>
  streamText(c, async (stream) => {
    await stream.write("one");
    await stream.sleep(50);
    await stream.write("two");
  }),
);
app.post("/payouts", auditGate({ operation: "payout.create" }), (c) => c.json({ paid: true }, 201));

export default { hostname: "127.0.0.1", fetch: app.fetch };

import { env } from "cloudflare:workers";
import { Hono } from "hono";
import { streamText } from "hono/streaming";
import { auditGate, auditHono } from "sealtrail/hono";

const sink = {
  async append(records, signal) {
    const body = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const response = await env.COLLECTOR.fetch("http://collector/", { method: "POST", body, signal });
    if (!response.ok) throw new Error(`The collector answered ${response.status}.`);
  },
};

const app = new Hono();
app.use(auditHono({ sink, secretKey: env.SECRET_KEY }));
app.use((c, next) => {
  c.set("user", { id: "u_1" });
  return next();
});

app.get("/users/:id", (c) => c.text("ok"));
app.delete("/users/:id", async (c) => {
  await c.get("audit").log({ action: "user.deleted", target: { type: "user", id: c.req.param("id") } });
  return c.text("ok");
});
app.get("/stream/:id", (c) =>
  streamText(c, async (stream) => {
    for (let sent = 0; sent < 10; sent++) await (await stream.write("part")).sleep(30);
  }),
);
app.post("/payouts", auditGate({ operation: "payout.create" }), (c) => c.text("paid"));

export default app;

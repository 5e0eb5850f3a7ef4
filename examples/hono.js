// node examples/hono.js
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { auditGate, auditHono } from "sealtrail/hono";
import { findUser } from "./users.js";

const app = new Hono();
app.use(auditHono({ recordRequestBody: true }));

async function requireUser(c, next) {
  const user = findUser(c.req.header("authorization"));
  if (!user) return c.json({ error: "Sign in first." }, 401);
  c.set("user", user);
  await next();
}

app.get("/invites/:token", (c) => c.json({ valid: true }));

app.patch("/users/:id", requireUser, async (c) => {
  const before = { plan: "free", password: "the old one" };
  const after = { ...before, ...(await c.req.json()) };
  c.get("audit").log({
    action: "user.updated",
    target: { type: "user", id: c.req.param("id") },
    before,
    after,
  });
  return c.json({ plan: after.plan });
});

app.post("/payouts", requireUser, auditGate({ operation: "payout.create" }), (c) =>
  c.json({ paid: true }, 201),
);

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  console.log(`http://127.0.0.1:${port}`);
});

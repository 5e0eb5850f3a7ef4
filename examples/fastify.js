// node examples/fastify.js
import Fastify from "fastify";
import { auditGate, auditPlugin } from "sealtrail/fastify";
import { findUser } from "./users.js";

const fastify = Fastify();
fastify.register(auditPlugin, { recordRequestBody: true });

async function requireUser(request, reply) {
  request.user = findUser(request.headers.authorization);
  if (!request.user) return reply.code(401).send({ error: "Sign in first." });
}

fastify.get("/invites/:token", async () => ({ valid: true }));

fastify.patch("/users/:id", { preHandler: requireUser }, async (request) => {
  const before = { plan: "free", password: "the old one" };
  const after = { ...before, ...request.body };
  request.audit.log({
    action: "user.updated",
    target: { type: "user", id: request.params.id },
    before,
    after,
  });
  return { plan: after.plan };
});

fastify.post(
  "/payouts",
  { preHandler: [requireUser, auditGate({ operation: "payout.create" })] },
  (_, reply) => reply.code(201).send({ paid: true }),
);

console.log(await fastify.listen({ host: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }));

import Fastify from "fastify";
import { auditPlugin } from "sealtrail/fastify";

const app = Fastify();
app.register(auditPlugin);
app.get("/users/:id", async () => "ok");

app.listen({ host: "127.0.0.1", port: 0 }).then(async (origin) => {
  const response = await fetch(`${origin}/users/42?token=secret`);
  console.log(response.status);
  await app.close();
});

import express from "express";
import { auditExpress } from "sealtrail/express";

const app = express();
app.use(auditExpress());
app.get("/users/:id", (_req, res) => res.send("ok"));

const server = app.listen(0, "127.0.0.1", async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/users/42?token=secret`);
  console.log(response.status);
  server.close();
});

import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";

let program: string;

beforeAll(async () => {
  program = await buildProgram(`
    import { serve } from "@hono/node-server";
    import express from "express";
    import Fastify from "fastify";
    import { Hono } from "hono";
    import { auditExpress } from "sealtrail/express";
    import { auditPlugin } from "sealtrail/fastify";
    import { auditHono } from "sealtrail/hono";

    const [framework, ending] = process.argv.slice(2);
    const endings = {
      exit: () => process.exit(3),
      crash: () => { throw new Error("crash"); },
      SIGTERM: () => process.kill(process.pid, "SIGTERM"),
    };
    const hang = () => new Promise(() => setImmediate(endings[ending]));
    const say = (port) => console.log(port);
    const host = "127.0.0.1";
    if (framework === "hono") {
      const { fetch } = new Hono().use(auditHono()).delete("/things/:id", hang);
      serve({ fetch, port: 0, hostname: host }, ({ port }) => say(port));
    } else if (framework === "fastify") {
      const app = Fastify().register(auditPlugin).delete("/things/:id", hang);
      app.listen({ port: 0, host }, () => say(app.server.address().port));
    } else {
      const server = express().use(auditExpress()).delete("/things/:id", hang)
        .listen(0, host, () => say(server.address().port));
    }
  `);
});

it.each([
  ["hono", "exit", { code: 3 }],
  ["fastify", "SIGTERM", { signal: "SIGTERM" }],
  ["express", "crash", { code: 1 }],
])("%s with no options stores a request that is in flight at %s", async (framework, ending, how) => {
  const folder = scratchFolder();
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const { nextLine, ended } = startProgram(program, { args: [framework, ending], env });
  await expect(
    fetch(`http://127.0.0.1:${await nextLine()}/things/7`, { method: "DELETE" }),
  ).rejects.toThrow();
  expect(await ended).toMatchObject(how);
  const { service } = scratchService({ path: join(folder, "audit.db") });
  expect((await service.query()).records).toMatchObject([{ route: "/things/:id", outcome: "aborted" }]);
});

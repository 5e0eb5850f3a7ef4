import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";

const program = `
  import cluster from "node:cluster";
  import express from "express";
  import { auditExpress, auditGate } from "sealtrail/express";

  if (cluster.isPrimary) {
    let listening = 0;
    const workers = [cluster.fork(), cluster.fork()];
    cluster.on("listening", (_worker, { port }) => ++listening === 2 && console.log(port));
    process.stdin.once("data", () => workers.forEach((worker) => worker.process.kill("SIGTERM")));
  } else {
    express()
      .use(auditExpress({ principal: () => "u_a", gate: { timeoutMs: 15000 } }))
      .get("/observed", (_req, res) => res.json(process.pid))
      .get("/gated", auditGate(), (_req, res) => res.json(process.pid))
      .listen(0, "127.0.0.1");
  }
`;

it("node:cluster workers, bundled into one file, share one trail that verifies", async () => {
  const folder = scratchFolder();
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const { child, nextLine, ended } = startProgram(await buildProgram(program), { env });
  const port = await nextLine();
  const ask = (path) =>
    new Promise((resolve) => get({ host: "127.0.0.1", port, path, agent: false }, resolve));
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, at) => ask(at % 2 ? "/gated" : "/observed")),
  );
  expect(new Set(await Promise.all(answers.map(text))).size).toBe(2);
  expect(answers.filter(({ headers }) => headers["audit-status"] === "complete")).toHaveLength(20);
  child.stdin.end("stop");
  await ended;

  const { service } = scratchService({ path: join(folder, "audit.db") });
  expect((await service.query({ kind: "request", limit: 100 })).records).toHaveLength(40);
  expect(await service.executions.listIncomplete()).toEqual([]);
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true });
});

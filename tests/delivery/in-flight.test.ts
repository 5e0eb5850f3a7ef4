import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import { range } from "../support/sinks.ts";
import { readStore } from "../support/stored.ts";

const APPS = {
  hono: `
    import { getRequestListener } from "@hono/node-server";
    import { Hono } from "hono";
    import { auditHono } from "sealtrail/hono";
    const listener = async (service) => getRequestListener(new Hono().use(auditHono({ service })).get("/:what", async (c) => c.text(await handle(c.req.param("what")))).fetch);`,
  express: `
    import express from "express";
    import { auditExpress } from "sealtrail/express";
    const listener = async (service) => express().use(auditExpress({ service })).get("/:what", async (req, res) => res.send(await handle(req.params.what)));`,
  fastify: `
    import Fastify from "fastify";
    import { auditPlugin } from "sealtrail/fastify";
    const listener = async (service) => (await Fastify().register(auditPlugin, { service }).get("/:what", (request) => handle(request.params.what)).ready()).routing;`,
};

// The path of a request says how the process is to end while that request is open.
const SERVER = `
import cluster from "node:cluster";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuditService } from "sealtrail";
let service, server;
const terminate = () => process.kill(process.pid, "SIGTERM");
const close = () => service.close({ timeoutMs: 3000 }).then(({ lost }) => process.exit(lost));
async function handle(what) {
  if (what === "exit") process.exit(3);
  if (what === "throw") setImmediate(() => { throw new Error("boom"); });
  if (what === "drain") process.once("SIGTERM", () => server.close());
  if (what === "signal" || what === "drain") terminate();
  if (what.startsWith("close")) close();
  if (what !== "quick") await sleep(what === "drain" || what === "close-in-time" ? 100 : 60_000);
  return "done";
}
if (process.argv[2] === "cluster" && cluster.isPrimary) {
  const workers = [cluster.fork(), cluster.fork(), cluster.fork()];
  const [[{ port }]] = await Promise.all(workers.map((worker) => once(worker, "listening")));
  console.log(port);
  await once(process.stdin.resume(), "end");
  workers[0].disconnect();
  workers[1].kill("SIGTERM");
  console.log(JSON.stringify(await Promise.all(workers.slice(0, 2).map((worker) => once(worker, "exit")))));
  // The third is left an orphan, which node:cluster ends with process.exit().
  process.exit();
}
service = createAuditService();
server = createServer(await listener(service)).on("request", (_, response) => { response.shouldKeepAlive = false; });
server.listen(0, "127.0.0.1", () => cluster.isPrimary && console.log(server.address().port));
`;

describe.each(Object.keys(APPS))("%s", (framework) => {
  let program: string;
  beforeAll(async () => {
    program = await buildProgram(APPS[framework] + SERVER);
  });

  async function start(...args) {
    const folder = scratchFolder();
    const server = startProgram(program, {
      args,
      env: { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY },
    });
    const port = await server.nextLine();
    const get = (what) =>
      fetch(`http://127.0.0.1:${port}/${what}`).then(
        (response) => response.text(),
        () => "cut off",
      );
    async function requests() {
      const { records, verification } = await readStore(join(folder, "audit.db"));
      expect(verification).toMatchObject({ ok: true, unstopped_runs: [] });
      return records
        .filter(({ kind }) => kind === "request")
        .map(({ path, outcome, status }) => [path, outcome, status]);
    }
    return { ...server, get, requests };
  }

  test.each([
    ["exit", { code: 3 }, "aborted"],
    ["throw", { code: 1 }, "aborted"],
    ["signal", { signal: "SIGTERM" }, "aborted"],
    ["close-too-soon", { code: 0 }, "aborted"],
    ["close-in-time", { code: 0 }, "success"],
    ["drain", { code: 0 }, "success"],
  ])("a request in flight has one record: %s", async (what, end, outcome) => {
    const { get, ended, requests } = await start();
    await get("quick");
    expect(await get(what)).toBe(outcome === "success" ? "done" : "cut off");
    expect(await ended).toMatchObject(end);
    expect(await requests()).toEqual([
      ["/quick", "success", 200],
      [`/${what}`, outcome, outcome === "success" ? 200 : undefined],
    ]);
  });

  if (framework === "express")
    test("node:cluster workers share one chain, and each ends as usual", async () => {
      const { get, child, nextLine, ended, requests } = await start("cluster");
      await Promise.all(range(30).map(() => get("quick")));
      child.stdin.end();
      expect(JSON.parse(await nextLine())).toEqual([
        [0, null],
        [null, "SIGTERM"],
      ]);
      await ended;
      expect(await requests()).toEqual(Array(30).fill(["/quick", "success", 200]));
    });
});

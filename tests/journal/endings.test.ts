import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { buildProgram, runProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { numbersOf, range } from "../support/sinks.ts";
import { readStore } from "../support/stored.ts";

const PROGRAM = `
import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { Hono } from "hono";
import { createAuditService } from "sealtrail";
import { auditHono } from "sealtrail/hono";

const log = (service, count) => { for (let n = 0; n < count; n++) service.log({ action: "job.ran", details: { n } }); };
const inWorker = async () => {
  const worker = new Worker(new URL(import.meta.url));
  await once(worker, "message");
  return worker;
};
const scenes = {
  SIGKILL() {
    log(createAuditService(), 100);
    setImmediate(() => process.kill(process.pid, "SIGKILL"));
  },
  async "SIGKILL after immediates"() {
    const service = createAuditService();
    await service.flush();
    // Each of two turns logs from 50 immediates, and a timer that is overdue by then ends the process.
    for (const from of [0, 50]) {
      for (let n = from; n < from + 50; n++) setImmediate(() => service.log({ action: "job.ran", details: { n } }));
      await new Promise(setImmediate);
    }
    setTimeout(() => process.kill(process.pid, "SIGKILL"));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  },
  "out of memory"() {
    log(createAuditService(), 100);
    setImmediate(() => { for (const all = []; ; ) all.push(new Array(1e6).fill(all)); });
  },
  "exit beside a worker": () => inWorker().then(() => process.exit(0)),
  async "a terminated worker"() {
    await (await inWorker()).terminate();
    await createAuditService().flush();
  },
  "a long loop": () => log(createAuditService({ queue: { maxRecords: 500 } }), 12_000),
  async "exit in a verification"() {
    const service = createAuditService();
    log(service, 5000);
    await service.flush();
    await service.verifyChainIntegrity();
    for (let n = 0; n < 3; n++) void (async () => { for (;;) await service.verifyChainIntegrity(); })();
    setTimeout(() => process.exit(0), 300);
  },
  async reloads() {
    let threads = 0;
    process.on("worker", () => threads++);
    for (let n = 0; n < 20; n++) {
      const audit = auditHono();
      new Hono().use(audit);
      await audit.service.log({ action: "job.ran", details: { n } });
    }
    console.log(threads);
  },
  async "two copies"() {
    const copy = await import(import.meta.url + "?copy");
    for (const create of [createAuditService, copy.create]) log(create(), 1);
    setInterval(() => {}, 1000);
    process.kill(process.pid, process.argv[3]);
  },
};
export const create = createAuditService;
if (!isMainThread) {
  log(createAuditService(), 100);
  parentPort.postMessage("logged");
  for (;;);
} else if (!import.meta.url.endsWith("?copy")) scenes[process.argv[2]]();
`;

let program: string;
beforeAll(async () => {
  program = await buildProgram(PROGRAM);
});

async function run(...args) {
  const folder = scratchFolder();
  const env = {
    SEALTRAIL_DIR: folder,
    SEALTRAIL_SECRET_KEY: SECRET_KEY,
    NODE_OPTIONS: "--max-old-space-size=64",
  };
  return { path: join(folder, "audit.db"), ...(await runProgram(program, { args, env, cwd: folder })) };
}

async function expectStored(path, numbers) {
  const { records, verification } = await readStore(path);
  expect(numbersOf(records).sort((a, b) => a - b)).toEqual(numbers);
  expect(verification).toMatchObject({ ok: true, gaps: [] });
}

test.each([
  ["SIGKILL", "SIGKILL"],
  ["SIGKILL after immediates", "SIGKILL"],
  ["out of memory", "SIGABRT"],
  ["exit beside a worker", null],
])("after %s, the next start stores every record", async (scene, expected) => {
  const { path, signal } = await run(scene);
  expect(signal).toBe(expected);
  await scratchService({ path }).service.close();
  await expectStored(path, range(100));
});

test.runIf(process.platform === "linux")(
  "a terminated worker's records are stored by the next service",
  async () => {
    await expectStored((await run("a terminated worker")).path, range(100));
  },
);

test("a job that logs far more than the queue holds, and awaits nothing, has all stored when it ends", async () => {
  const { path, code, stderr } = await run("a long loop");
  expect([code, stderr]).toEqual([0, ""]);
  await expectStored(path, range(12_000));
});

test("process.exit(0) during a verification ends with 0", async () => {
  expect(await run("exit in a verification")).toMatchObject({ code: 0, stderr: "" });
});

test("twenty reloads of the one-liner share one thread", async () => {
  const { path, stdout, stderr } = await run("reloads");
  expect([stdout, stderr]).toEqual(["1\n", ""]);
  await expectStored(path, range(20));
});

test.each(["SIGTERM", "SIGINT"])("with two copies of the package, %s ends the process", async (sent) => {
  const { path, signal } = await run("two copies", sent);
  expect(signal).toBe(sent);
  await expectStored(path, [0, 0]);
});

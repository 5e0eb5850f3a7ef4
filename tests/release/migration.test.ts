import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { purgeTenant, takeCheckpoint } from "sealtrail/internal";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { CLI } from "../cli/run.ts";
import { findingsOf, inOrder, postgresAt, recordsOf, sqliteAt } from "../compatibility/stores.ts";
import { linesOf, ORDER } from "../evidence/trails.ts";
import { runProgram, startProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { openSqlite } from "../support/raw-sqlite.ts";
import { scratchFolder } from "../support/scratch.ts";
import { KEYS } from "./history.ts";

const RELEASE_0_1_0 = "1288af0";
const BACKLOG = 4000;
const root = fileURLToPath(new URL("../..", import.meta.url));
const old = mkdtempSync(join(tmpdir(), "sealtrail-0.1.0-"));

/** An app on 0.1.0. It records until its input ends, and then prints what it logged and what its gate admitted. */
const APP = `
import { setTimeout as sleep } from "node:timers/promises";
import { createAuditService, sqliteSink } from "./dist/index.js";
import { postgresSink } from "./dist/postgres.js";
const [name, backlog, , db, , schema] = process.argv.slice(2);
const service = createAuditService({ sink: schema ? postgresSink({ connectionString: db, schema }) : sqliteSink({ path: db }) });
const said = { logged: 0, admitted: [], finished: [], refused: 0 };
const log = () => service.log({ action: "note.added", principal_id: "person-" + name, tenant_id: name, details: said.logged++ });
while (said.logged < backlog) if (log() && said.logged % 1000 === 0) await service.flush();
await log();
console.log("ready");
let isRunning = true;
process.stdin.resume().on("end", () => { isRunning = false; });
const repeat = async (work) => { while (isRunning) await work(); };
const gate = () => service
  .execute({ principal_ref: name, operation_id: "payout.create", access: "write" }, () => sleep(30))
  .then(({ audit_ref, audit_status }) => {
    said.admitted.push(audit_ref);
    if (audit_status === "complete") said.finished.push(audit_ref);
  }, () => sleep(30, said.refused++));
await Promise.all([repeat(() => sleep(20, void log())), repeat(gate), repeat(gate)]);
console.log(JSON.stringify({ ...said, ...(await service.close({ timeoutMs: 5000 })) }));
`;

/** It records for one tenant, is idle until its input ends, and then records for another. */
const IDLE_APP = `
import { once } from "node:events";
import { createAuditService, sqliteSink } from "./dist/index.js";
const service = createAuditService({ sink: sqliteSink({ path: process.argv[2] }) });
async function work(tenant_id) {
  await service.log({ action: "note.added", tenant_id });
  await service.execute({ principal_ref: "u", operation_id: "pay", access: "write", tenant_id }, () => {});
}
await work("gone");
console.log("idle");
await once(process.stdin.resume(), "end");
await work("kept");
await service.close();
`;

beforeAll(() => {
  execFileSync("tar", ["-x", "-C", old], {
    input: execFileSync("git", ["archive", RELEASE_0_1_0], { cwd: root, maxBuffer: 2 ** 28 }),
  });
  symlinkSync(join(root, "node_modules"), join(old, "node_modules"));
  // Its viewer's page needs a library that is no longer installed, and no test opens it.
  for (const file of ["main.tsx", "style.css"])
    writeFileSync(join(old, "packages/cli/src/viewer/page", file), "");
  const config = join(old, "scripts/build-options.ts");
  writeFileSync(config, readFileSync(config, "utf8").replace('"uplot"', ""));
  execFileSync(join(root, "node_modules/.bin/tsup"), ["--no-dts"], { cwd: old });
  writeFileSync(join(old, "app.js"), APP);
});
afterAll(() => rmSync(old, { recursive: true, force: true }));

function toolsFor(store) {
  const env = { SEALTRAIL_SECRET_KEY: KEYS.secretKey, SEALTRAIL_DIR: store.folder };
  const options = (args) => ({ args: [...args, ...store.args], env });
  return {
    runOld: (...args) => runProgram(join(old, "dist/cli.js"), options(args)),
    startNew: (...args) => startProgram(CLI, options(args)),
    async startApp(name, backlog = 0) {
      const app = startProgram(join(old, "app.js"), options([name, String(backlog)]));
      await app.nextLine();
      return async () => {
        app.child.stdin.end();
        const said = JSON.parse(await app.nextLine());
        await app.ended;
        return { name, ...said };
      };
    },
  };
}

async function expectAllOf(trail, apps, checkpoint) {
  const records = await recordsOf(trail);
  const refsOf = (action) =>
    records.filter((record) => record.action === action).map(({ audit_ref }) => audit_ref);
  for (const { name, logged, admitted, finished, lost } of apps) {
    const numbers = records.filter(({ tenant_id }) => tenant_id === name).map(({ details }) => details);
    expect(numbers.sort((a, b) => a - b)).toEqual(Array.from({ length: logged }, (_, index) => index));
    expect(lost).toBe(0);
    expect(finished.length).toBeGreaterThan(0);
    expect(refsOf("audit.anchor")).toEqual(expect.arrayContaining(admitted));
    expect(refsOf("audit.final")).toEqual(expect.arrayContaining(finished));
  }
  expect(await findingsOf(trail, checkpoint)).toEqual([]);
}

function migratesLive(newStore) {
  async function filledStore() {
    const store = newStore();
    const tools = toolsFor(store);
    await (await tools.startApp("first", BACKLOG))();
    const file = join(store.folder, "export.ndjson");
    await tools.runOld("export", "--output", file);
    const records = inOrder(linesOf(readFileSync(file, "utf8")));
    return { store, tools, records, checkpoint: (await tools.runOld("checkpoint")).stdout };
  }

  test("gives the same records after it was killed at random points", async () => {
    const { store, tools, records, checkpoint } = await filledStore();
    const trail = store.trail();
    let seed = 14;
    let kills = 0;
    for (; (await store.rows("SELECT * FROM audit_meta"))[0].migrating !== null; kills++) {
      const { child, ended } = tools.startNew("migrate");
      seed = (seed * 16807) % 2147483647;
      // Its first line of progress, or its end if only the cleaning up is left.
      await Promise.race([new Promise((resolve) => child.stderr.once("data", resolve)), ended]);
      await sleep(seed % (30 + 10 * kills));
      child.kill("SIGKILL");
      await ended;
      expect(await findingsOf(trail, checkpoint)).toEqual([]);
    }
    expect(kills).toBeGreaterThan(1);
    expect(await recordsOf(trail)).toEqual(records);
  });

  test("gives the same records after three migrations at once", async () => {
    const { store, tools, records, checkpoint } = await filledStore();
    const results = await Promise.all([1, 2, 3].map(() => tools.startNew("migrate").ended));
    expect(results).toMatchObject(Array(3).fill({ code: 0 }));
    expect(await recordsOf(store.trail())).toEqual(records);
    expect(await findingsOf(store.trail(), checkpoint)).toEqual([]);
  });

  test("refuses an erasure or pruning by 0.1.0 once it has begun", async () => {
    const { store, tools, records } = await filledStore();
    const stop = () => {
      throw new Error("stopped");
    };
    await expect(store.migrate(stop)).rejects.toThrow("stopped");
    for (const command of [
      ["subject", "erase", "person-first"],
      ["prune", "--before", new Date().toJSON()],
    ])
      expect(await tools.runOld(...command, "--yes")).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("being migrated"),
      });
    await store.migrate();
    expect(await recordsOf(store.trail())).toEqual(records);
  });

  test("loses nothing of processes of 0.1.0 that keep writing, nor of the service that migrates", async () => {
    const store = newStore();
    const tools = toolsFor(store);
    const stops = [await tools.startApp("one", BACKLOG), await tools.startApp("two")];
    const checkpoint = await takeCheckpoint(store.trail());
    const service = store.service();
    await service.log({ action: "invoice.paid" });
    await sleep(3000);
    await service.execute({ principal_ref: "u", operation_id: "payout.create", access: "write" }, () => {});
    const apps = await Promise.all(stops.map((stop) => stop()));
    if (store.path) for (const app of apps) expect(app).toMatchObject({ refused: 0, finished: app.admitted });
    else for (const app of apps) expect(app.spooled).toBeGreaterThan(0);
    await vi.waitFor(() => expectAllOf(store.trail(), apps, checkpoint), { timeout: 60_000, interval: 3000 });
    expect((await service.query({ action: "invoice.paid" })).records).toHaveLength(1);
  });
}

test.each([
  ["SIGTERM", "old,new"],
  ["SIGINT", "new,old"],
])("beside a copy of 0.1.0, %s ends the process and both store their records (%s)", async (sent, order) => {
  const folder = scratchFolder();
  const program = join(folder, "both.mjs");
  const dists = { old, new: root };
  const starts = order.split(",").map(
    (name) => `{
      const { createAuditService, sqliteSink } = await import(${JSON.stringify(join(dists[name], "dist/index.js"))});
      services.push(createAuditService({ sink: sqliteSink({ path: "${name}.db" }), spool: false }));
    }`,
  );
  writeFileSync(
    program,
    `const services = []; ${starts.join("")}
    for (const service of services) service.log({ action: "last.words" });
    setTimeout(() => {}, 20_000);
    process.kill(process.pid, "${sent}");`,
  );
  const { signal } = await runProgram(program, {
    cwd: folder,
    env: { SEALTRAIL_SECRET_KEY: KEYS.secretKey },
  });
  expect(signal).toBe(sent);
  for (const name in dists) {
    const records = await recordsOf(sqliteAt(join(folder, `${name}.db`)).trail());
    expect(records.map(({ action }) => action)).toContain("last.words");
  }
});

describe("a migration of SQLite", () => {
  const newStore = () => sqliteAt(join(scratchFolder(), "audit.db"));
  migratesLive(newStore);

  test("loses nothing of a process of 0.1.0 whose write fails, and starts no other", async () => {
    const store = newStore();
    const tools = toolsFor(store);
    const stop = await tools.startApp("one");
    await store.migrate();
    const lock = openSqlite(store.path);
    lock.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
    await sleep(5000);
    lock.close();
    await sleep(3000);
    const app = await stop();
    expect(app.refused).toBeGreaterThan(0);
    expect(await tools.runOld("verify")).toMatchObject({ stderr: expect.stringContaining("newer format") });
    await store.migrate();
    await expectAllOf(store.trail(), [app]);
  });

  test("loses nothing of an idle process of 0.1.0 whose last records are purged", async () => {
    const store = newStore();
    const program = join(old, "idle.js");
    writeFileSync(program, IDLE_APP);
    const app = startProgram(program, { args: [store.path], env: { SEALTRAIL_SECRET_KEY: KEYS.secretKey } });
    await app.nextLine();
    const trail = store.trail();
    await purgeTenant(trail, "gone", ORDER);
    vi.setSystemTime(Date.now() + 30 * 86_400_000);
    await store.migrate().finally(vi.useRealTimers);
    const service = store.service();
    await service.log({ action: "invoice.paid" });
    app.child.stdin.end();
    expect(await app.ended).toMatchObject({ code: 0, stderr: "" });
    await service.close();
    await store.migrate();
    const records = (await recordsOf(trail)).filter(({ kind }) => kind && kind !== "system");
    expect(records.map(({ action, tenant_id }) => [action, tenant_id])).toEqual([
      ["audit.anchor", "kept"],
      ["audit.final", undefined],
      ["invoice.paid", undefined],
      ["note.added", "kept"],
    ]);
    expect(await findingsOf(trail, undefined)).toEqual([]);
  });

  test("erases what 0.1.0 wrote since", async () => {
    const store = newStore();
    const stop = await toolsFor(store).startApp("one");
    await store.migrate();
    await sleep(1000);
    const trail = store.trail();
    expect(await stop()).toMatchObject({ lost: 0, refused: 0 });
    const service = store.service();
    await service.eraseGDPRData("person-one");
    await service.close();
    expect(await findingsOf(trail, undefined)).toEqual([]);
    await trail.close();
    expect(readFileSync(store.path).includes("person-one")).toBe(false);
  });
});

describePostgres("a migration of PostgreSQL", (postgres) => migratesLive(() => postgresAt(postgres)));

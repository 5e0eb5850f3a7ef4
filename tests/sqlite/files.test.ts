import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createAuditService, sqliteSink } from "sealtrail";
import { openTrail, verifyStore } from "sealtrail/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { buildProgram, runProgram } from "../support/child.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { collectingLogger, SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";

const mode = (path) => (statSync(path).mode & 0o777).toString(8);
const fingerprint = (folder) =>
  readdirSync(folder).map((name) => [
    name,
    createHash("sha1")
      .update(readFileSync(join(folder, name)))
      .digest("hex"),
  ]);

function defaultService(folder) {
  vi.stubEnv("SEALTRAIL_DIR", folder);
  const logger = collectingLogger();
  const service = createAuditService({ logger });
  vi.unstubAllEnvs();
  onTestFinished(() => service.close());
  return { service, warnings: logger.lines };
}

function reader(path) {
  const trail = openTrail(sqliteSink({ path }), { secretKey: SECRET_KEY });
  onTestFinished(() => trail.close());
  return trail;
}

describe("the default store", () => {
  test("is private, ignored by git, and keeps its generated key across restarts", async () => {
    const folder = join(scratchFolder(), "new", ".audit");
    const first = defaultService(folder);
    await first.service.log({ action: "one" });
    expect(mode(folder)).toBe("700");
    expect(readdirSync(folder).sort()).toEqual([
      ".gitignore",
      "audit.db",
      "audit.db-shm",
      "audit.db-wal",
      "journal",
      "secret.key",
    ]);
    for (const name of readdirSync(folder))
      expect(mode(join(folder, name))).toBe(name === "journal" ? "700" : "600");
    expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe("*\n");
    expect(first.warnings).toEqual([expect.stringContaining("protects less")]);
    await first.service.close();

    const { service } = defaultService(folder);
    await service.log({ action: "two" });
    expect(await service.verifyChainIntegrity()).toMatchObject({
      ok: true,
      checked: 5,
      notes: expect.arrayContaining([expect.stringContaining("protects less")]),
    });
  });

  test("reads a key file that an editor saved with a BOM and CRLF, and the same key from the environment", async () => {
    const folder = scratchFolder();
    const first = defaultService(folder);
    await first.service.close();
    const secret = readFileSync(join(folder, "secret.key"), "utf8").trim();
    writeFileSync(join(folder, "secret.key"), `\uFEFF${secret}\r\n\r\n`);
    expect((await defaultService(folder).service.verifyChainIntegrity()).ok).toBe(true);

    vi.stubEnv("SEALTRAIL_SECRET_KEY", `${secret}\n`);
    const { service, warnings } = defaultService(folder);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
    expect(warnings).toEqual([]);
  });

  test("puts no .gitignore into a folder that holds other files", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "app.js"), "");
    await scratchService({ path: join(folder, "audit.db") }).service.flush();
    expect(existsSync(join(folder, ".gitignore"))).toBe(false);
  });

  test("says at start-up that it cannot be opened, with the path and the remedy", async () => {
    const file = join(scratchFolder(), "a-file");
    writeFileSync(file, "");
    const { service, warnings } = defaultService(join(file, ".audit"));
    await vi.waitFor(() => expect(warnings).toHaveLength(1));
    expect(warnings[0]).toContain(join(file, ".audit", "audit.db"));
    expect(warnings[0]).toContain("SEALTRAIL_DIR");
    expect(service.health().error.code).toBe("AUDIT_PLUGIN_SINK_INIT_FAILED");
    await service.close({ timeoutMs: 50 });
  });

  test("refuses options that it does not know", () => {
    expect(() => sqliteSink({ file: "audit.db" })).toThrow(/file/);
    expect(() => sqliteSink({ path: ":memory:" })).toThrow(/memorySink/);
  });
});

test("four processes open one new file together and one restarts: nothing is lost, in a chain each at most", async () => {
  const program = await buildProgram(`
    import { createAuditService } from "sealtrail";
    const service = createAuditService();
    for (let n = 0; n < 300; n++) {
      const stored = service.log({ action: "tick", principal_id: process.argv[2], details: { n } });
      if (n % 20 === 0) await stored;
    }`);
  const folder = join(scratchFolder(), ".audit");
  const run = (name) => runProgram(program, { args: [name], env: { SEALTRAIL_DIR: folder } });
  const ends = await Promise.all([run("a"), run("b"), run("c"), run("d").then(() => run("e"))]);
  expect(ends.map(({ code }) => code)).toEqual([0, 0, 0, 0]);

  const { service } = defaultService(folder);
  for (const name of "abcde")
    expect((await service.query({ principal_id: name, limit: 1000 })).records).toHaveLength(300);
  const { ok, chains, unstopped_runs } = await service.verifyChainIntegrity();
  expect({ ok, running: unstopped_runs.length }).toEqual({ ok: true, running: 1 });
  expect(chains.length).toBeLessThanOrEqual(4);
});

test("the audit_records view gives records as plain columns", async () => {
  const { service, path } = scratchService();
  const target = { type: "invoice", id: 7 };
  await service.log({
    action: "invoice.sent",
    principal_id: "u_1",
    tenant_id: "t_1",
    target,
    details: { n: 1 },
  });
  const [record] = (await service.query()).records;
  expect(runSql(path, "SELECT * FROM audit_records WHERE kind = 'event'")).toMatchObject([
    {
      id: record.id,
      time: record.time,
      hash: record.hash,
      action: "invoice.sent",
      principal_id: "u_1",
      tenant_id: "t_1",
      target_id: "7",
      details: '{"n":1}',
      path: null,
    },
  ]);
});

test("a principal with very many records is found as surely as one with few", async () => {
  const { service } = scratchService();
  for (let n = 0; n < 21_000; n++)
    service.log({ action: "tick", principal_id: n % 5000 ? "busy" : "rare", details: n });
  const newest = async (principal_id) =>
    (await service.query({ principal_id, limit: 2 })).records.map((r) => r.details);
  expect(await newest("busy")).toEqual([20_999, 20_998]);
  expect(await newest("rare")).toEqual([20_000, 15_000]);
});

describe("reading", () => {
  test("a copy of the main file of a closed store is whole, and reading it changes nothing", async () => {
    const { service, path } = scratchService();
    service.log({ action: "one" });
    await service.query();
    await service.close();
    const copy = join(scratchFolder(), "copy with ?#% in it.db");
    copyFileSync(path, copy);
    const before = fingerprint(dirname(copy));
    expect(await verifyStore(reader(copy))).toMatchObject({ ok: true, checked: 3 });
    expect(fingerprint(dirname(copy))).toEqual(before);
  });

  test("a copy with its log and without the log's index is whole too", async () => {
    const { service, path } = scratchService();
    await service.log({ action: "one" });
    const copy = join(scratchFolder(), "audit.db");
    copyFileSync(path, copy);
    copyFileSync(`${path}-wal`, `${copy}-wal`);
    const before = fingerprint(dirname(copy));
    expect(await verifyStore(reader(copy))).toMatchObject({ ok: true, checked: 2 });
    expect(fingerprint(dirname(copy)).filter(([name]) => !name.endsWith("-shm"))).toEqual(before);
  });

  test.each([
    ["is empty", () => Buffer.alloc(0)],
    ["has a header and no commit", (log) => log.subarray(0, 32)],
    ["has commits", (log) => log],
  ])("a reader that came first leaves a writer its log and locks, if the log %s", async (_, cut) => {
    const source = scratchService();
    await source.service.log({ action: "one" });
    runSql(source.path, "PRAGMA wal_checkpoint(TRUNCATE)");
    await source.service.log({ action: "two" });
    const path = join(scratchFolder(), "audit.db");
    copyFileSync(source.path, path);
    writeFileSync(`${path}-wal`, cut(readFileSync(`${source.path}-wal`)));
    const early = reader(path);
    await early.query();

    const { service, warnings } = scratchService({ path });
    await service.log({ action: "three" });
    expect((await early.query()).records[0].action).toBe("three");
    // A process that finds no other's lock deletes the log when it closes the store.
    const visitor = await buildProgram(`
      import { runSql } from "./support/raw-sqlite.ts";
      runSql(process.argv[2], "SELECT count(*) FROM audit_meta");
    `);
    expect(await runProgram(visitor, { args: [path] })).toMatchObject({ code: 0 });
    await service.log({ action: "four" });
    expect(warnings).toEqual([]);
  });

  test("follows a store that stops and starts again", async () => {
    const { service, path } = scratchService();
    const trail = reader(path);
    const actions = async () => (await trail.query()).records.map(({ action }) => action);
    await service.log({ action: "one" });
    await service.close();
    expect(await actions()).toEqual(["one"]);
    await scratchService({ path }).service.log({ action: "two" });
    expect(await actions()).toEqual(["two", "one"]);
  });

  test("neither reading nor a tool's write creates a store", async () => {
    const folder = scratchFolder();
    const trail = reader(join(folder, "audit.db"));
    await expect(trail.query()).rejects.toMatchObject({ reason: "no_store" });
    await expect(trail.ledger.saveState({ name: "value" })).rejects.toMatchObject({ reason: "no_store" });
    expect(readdirSync(folder)).toEqual([]);
  });

  test("more readers than threads all get their answer", async () => {
    const { service } = scratchService();
    service.log({ action: "one" });
    const pages = await Promise.all(Array.from({ length: 12 }, () => service.query()));
    expect(pages.map(({ records }) => records.length)).toEqual(Array(12).fill(1));
  });
});

test("an integer that JavaScript cannot hold, put into a row, does not stop queries", async () => {
  const { service, path } = scratchService();
  await service.log({ action: "one" });
  runSql(path, "UPDATE audit_log SET time = 9223372036854775807 WHERE seq = 2");
  expect((await service.query()).records).toMatchObject([{ action: "audit.unreadable" }]);
  expect((await service.verifyChainIntegrity()).problems).toMatchObject([{ seq: 2, reason: "edited" }]);
});

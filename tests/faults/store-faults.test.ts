import { chmodSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { sqliteSink } from "sealtrail";
import { openTrail, verifyStore } from "sealtrail/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import { OBEYING_PERMISSIONS, ON_A_SMALL_DISK, requireWrapper, startApp } from "./app.ts";

const earlier = ["/read/1"];

/** A store that an earlier run left, with one request and one execution. */
async function usedStore(options) {
  const app = await startApp(options);
  await app.read();
  await app.write();
  await app.stop();
  return app;
}

test("a full disk", async (context) => {
  requireWrapper(ON_A_SMALL_DISK, context);
  const app = await startApp({ wrapper: ON_A_SMALL_DISK });
  await app.read();
  await app.control("flush");
  await app.control("fillDisk");
  await app.expectFault("disk_full", /disk is full/);
  await app.control("freeDisk");
  await app.expectRecovery();
});

test("a read-only folder with no store yet", async (context) => {
  requireWrapper(OBEYING_PERMISSIONS, context);
  const folder = scratchFolder();
  chmodSync(folder, 0o500);
  const app = await startApp({ folder, wrapper: OBEYING_PERMISSIONS });
  await app.expectFault("read_only", /cannot be written.*SEALTRAIL_DIR/);
  chmodSync(folder, 0o700);
  await app.expectRecovery();
});

test("a read-only folder and store", async (context) => {
  requireWrapper(OBEYING_PERMISSIONS, context);
  const { folder, path } = await usedStore();
  const files = [path, `${path}-wal`, `${path}-shm`];
  const before = readFileSync(path);
  for (const file of files.slice(1)) rmSync(file, { force: true });
  chmodSync(path, 0o400);
  chmodSync(folder, 0o500);
  const app = await startApp({ folder, wrapper: OBEYING_PERMISSIONS });
  await app.expectFault("read_only", /cannot be written/);
  expect((await app.control("verify")).ok).toBe(true);
  expect(readFileSync(path).equals(before)).toBe(true);
  chmodSync(path, 0o600);
  chmodSync(folder, 0o700);
  await app.expectRecovery({ earlier });
});

test("a locked database", async () => {
  const app = await startApp();
  await app.control("flush");
  const other = openSqlite(app.path);
  onTestFinished(() => other.close());
  other.exec("BEGIN IMMEDIATE");
  await app.expectFault("locked", /keeps it locked/);
  other.exec("ROLLBACK");
  await app.expectRecovery();
});

test.for([
  ["is no database", (bytes) => Buffer.alloc(bytes.length, "not a database ")],
  ["has ruined pages", (bytes) => Buffer.from(bytes).fill(0xa5, 16_384)],
])("a corrupt file that %s", async ([, ruin]) => {
  const { folder, path } = await usedStore();
  const backup = readFileSync(path);
  writeFileSync(path, ruin(backup));
  const app = await startApp({ folder });
  await app.expectFault("corrupt", /is corrupt/);
  expect(readFileSync(path).equals(ruin(backup))).toBe(true);
  // A copy empties the file first.
  writeFileSync(path, "");
  await setTimeout(2500);
  expect([await app.write(), readFileSync(path).length]).toEqual(["503 unavailable", 0]);
  writeFileSync(path, backup);
  await app.expectRecovery({ earlier });
});

test("a store of a newer format", async () => {
  const { folder, path } = await usedStore();
  runSql(path, "UPDATE audit_meta SET format_version = 99");
  runSql(path, "PRAGMA wal_checkpoint(TRUNCATE)");
  const before = readFileSync(path);
  const app = await startApp({ folder });
  await app.expectFault("newer_format", /newer format 99.*Upgrade/);
  await app.stop();
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(
    runSql(path, "SELECT count(*) AS runs FROM audit_records WHERE action = 'audit.started'")[0].runs,
  ).toBe(1);
});

test.for([
  ["file", ({ path }) => rmSync(path)],
  ["whole folder", ({ folder }) => rmSync(folder, { recursive: true })],
])("a store whose %s is deleted while open: a new one says that records are gone", async ([, remove]) => {
  const app = await startApp();
  await app.read();
  await app.control("paths");
  remove(app);
  await app.read();
  await vi.waitFor(async () => expect(await app.write()).toBe("200 complete"), 10_000);
  expect(await app.control("paths")).toEqual(["/read/2"]);
  expect(app.logged(/deleted or replaced/)).toHaveLength(1);
  await app.stop();

  const restarted = await startApp({ folder: app.folder });
  expect((await restarted.control("verify")).problems).toMatchObject([
    { chain: "trail:default", reason: "break" },
  ]);
});

test("a store that is moved aside while open is left whole", async () => {
  const app = await startApp({ env: { SEALTRAIL_SECRET_KEY: SECRET_KEY } });
  await app.read();
  await app.control("flush");
  const moved = join(app.folder, "moved.db");
  renameSync(app.path, moved);
  await app.read();
  expect(await app.control("paths")).toEqual(["/read/2"]);

  const trail = openTrail(sqliteSink({ path: moved }), { secretKey: SECRET_KEY });
  onTestFinished(() => trail.close());
  expect(await verifyStore(trail)).toMatchObject({ ok: true, checked: 2 });
});

test("a lost key", async () => {
  const { folder, path } = await usedStore();
  const before = readFileSync(path);
  const keyFile = join(folder, "secret.key");
  renameSync(keyFile, `${keyFile}.away`);
  const app = await startApp({ folder });
  await app.expectFault("no_key", /key .* is missing.*restore/);
  expect(readFileSync(path).equals(before)).toBe(true);
  renameSync(`${keyFile}.away`, keyFile);
  await app.expectRecovery({ earlier });
});

test("a wrong key", async () => {
  const env = { SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const { folder, path } = await usedStore({ env });
  const before = readFileSync(path);
  const app = await startApp({ folder, env: { SEALTRAIL_SECRET_KEY: `another-${SECRET_KEY}` } });
  await app.expectFault("unknown_key", /key is wrong.*SEALTRAIL_PREVIOUS_KEYS/);
  await app.stop();
  expect(readFileSync(path).equals(before)).toBe(true);
  await (await startApp({ folder, env })).expectRecovery({ earlier });
});

test("a worker that crashes in the middle of a commit", async () => {
  const app = await startApp();
  await app.control("flush");
  const other = openSqlite(app.path);
  onTestFinished(() => other.close());
  other.exec("BEGIN IMMEDIATE");
  await app.read();
  const refused = app.write();
  await setTimeout(200);
  await app.control("crashWorker");
  expect(await refused).toBe("503 unavailable");
  await vi.waitFor(() => expect(app.logged(/worker thread crashed/)).toHaveLength(1), 5000);
  other.exec("ROLLBACK");
  await app.expectRecovery();
});

test("a clock that steps back", async () => {
  const app = await startApp();
  await app.read();
  await app.control("stepBack");
  await app.read();
  expect(await app.write()).toBe("200 complete");
  await app.expectRecovery();
  expect(app.logged(/clock/)).toHaveLength(1);
  expect((await app.control("state")).clock_stepped_back).toMatchObject({
    by_ms: expect.closeTo(3_600_000, -4),
  });
});

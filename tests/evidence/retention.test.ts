import { planPruning, prune, takeCheckpoint, verifyStore } from "sealtrail/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import {
  EXECUTIONS,
  execute,
  exportOf,
  logMany,
  moment,
  smallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const DAY_MS = 86_400_000;
const prunings = (path) =>
  runSql(path, "SELECT system ->> 'seq' AS seq FROM audit_records WHERE action = 'audit.pruned'").map(
    ({ seq }) => seq,
  );

const reportOn = (report, name) => report.chains.find(({ chain }) => chain === name);

/** Moves the clock on. A service that was running before takes that for a fault, so the tests start a new one. */
function skipDays(days) {
  vi.setSystemTime(Date.now() + days * DAY_MS);
  onTestFinished(() => vi.useRealTimers());
}

test("the policy prunes this instance's old records, and neither executions nor other instances", async () => {
  const retention = { maxAgeDays: 30 };
  const { service: first, path } = scratchService({ retention });
  await logMany(scratchService({ path, instance: "other" }).service, 3);
  await logMany(first, 5);
  await execute(first);
  const others = async () =>
    (await exportOf(trailAt(path))).filter(({ chain }) => ![TRAIL, "control:"].includes(chain));
  const untouched = await others();
  expect(await first.applyRetentionPolicy()).toEqual({ pruned: 0, prefixes: [] });
  const old = (await exportOf(trailAt(path))).filter(({ chain }) => chain === TRAIL).length;

  skipDays(29);
  await logMany(first, 2);
  await first.close();
  skipDays(2);
  const { service } = scratchService({ path, retention });
  expect(await service.applyRetentionPolicy()).toEqual({
    pruned: old,
    prefixes: [{ chain: TRAIL, first_seq: 1, last_seq: old }],
  });
  expect(await others()).toEqual(untouched);
  expect((await service.query()).records.filter(({ chain }) => chain === TRAIL)).toHaveLength(2);
  const auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
  const report = await service.verifyChainIntegrity(undefined, auditor);
  expect(report.ok).toBe(true);
  const { seq } = auditor.checkpoint.heads.find(({ chain }) => chain === TRAIL);
  expect(reportOn(report, TRAIL)).toEqual({
    chain: TRAIL,
    first_seq: old + 1,
    last_seq: seq,
    intact_through: seq,
    vouched_through: seq,
  });
});

test("without a policy nothing is pruned", async () => {
  const { service } = scratchService();
  await logMany(service, 2);
  skipDays(10_000);
  expect(await service.applyRetentionPolicy()).toEqual({ pruned: 0, prefixes: [] });
});

test("a trail that is pruned to its end, again and again, goes on and verifies", async () => {
  const path = await smallStore();
  const tool = trailAt(path);
  const checkpoint = await takeCheckpoint(tool);
  for (const pruned of [12, 1, 1]) {
    const before = await moment();
    expect((await planPruning(tool, { before })).pruned).toBe(pruned);
    expect((await prune(tool, { before })).pruned).toBe(pruned);
    expect((await verifyStore(tool, { checkpoint })).ok).toBe(true);
  }
  const { service } = scratchService({ path });
  await logMany(service, 1);
  expect(await service.verifyChainIntegrity(undefined, { checkpoint })).toMatchObject({
    ok: true,
    chains: [
      { chain: "control:", last_seq: 3 },
      { chain: EXECUTIONS, first_seq: 1, last_seq: 4 },
      { first_seq: 15, last_seq: 17, vouched_through: 12 },
    ],
  });
});

test.each([
  ["an edit among the old records", "UPDATE audit_log SET content = '{}' WHERE seq = 3"],
  ["a deletion among those that would stay", "DELETE FROM audit_log WHERE seq = 8"],
  ["a time column set back", "UPDATE audit_log SET time = 0 WHERE seq = 7"],
  ["that, with the store marked as unsealed", "UPDATE audit_log SET time = 0 WHERE seq = 7", 0],
])("nothing is pruned after %s", async (_name, sql, sealed = 1) => {
  const { service: first, path } = scratchService();
  await logMany(first, 4);
  await first.close();
  skipDays(2);
  const { service } = scratchService({ path, retention: { maxAgeDays: 1 } });
  await logMany(service, 5);
  runSql(path, sql);
  runSql(path, "UPDATE audit_meta SET sealed = ?", sealed);
  await expect(service.applyRetentionPolicy()).rejects.toMatchObject({
    reason: "tampered",
    message: expect.stringMatching(/^Nothing was pruned.* Record \d of trail:default/),
  });
  expect(runSql(path, "SELECT min(seq) AS first FROM audit_log")[0].first).toBe(1);
});

test("an invalid time is refused, and does not stand for all time", async () => {
  const tool = trailAt(await smallStore());
  for (const before of [new Date("soon"), undefined]) {
    await expect(prune(tool, { before })).rejects.toThrow(/^Invalid pruning. before/);
  }
  expect((await verifyStore(tool)).checked).toBe(16);
});

test("a store without seals is pruned unverified, and reported only as unsealed", async () => {
  const tool = trailAt(await smallStore({ enableChainIntegrity: false }));
  expect((await prune(tool, { before: await moment() })).pruned).toBe(12);
  expect(summary(await verifyStore(tool))).toEqual([
    "unsealed control: 1",
    `unsealed ${EXECUTIONS} 1-4`,
    "unsealed 13",
  ]);
});

test("it works in short steps, and an interrupted run verifies and can be taken up again", async () => {
  const { service, path } = scratchService();
  await logMany(service, 2500);
  const tool = trailAt(path);
  const before = await moment();
  const aborted = AbortSignal.abort();
  await expect(prune(tool, { before, signal: aborted })).rejects.toMatchObject({ name: "AbortError" });
  const { signal } = new AbortController();
  signal.throwIfAborted = () => prunings(path).length > 0 && aborted.throwIfAborted();
  await expect(prune(tool, { before, signal })).rejects.toMatchObject({ name: "AbortError" });
  expect(prunings(path)).toEqual([1000]);
  expect((await verifyStore(tool)).ok).toBe(true);

  const [ours, theirs] = await Promise.all([prune(tool, { before }), prune(trailAt(path), { before })]);
  expect(ours.pruned + theirs.pruned).toBe(1501);
  expect(prunings(path)).toEqual([1000, 2000, 2501]);
  expect((await verifyStore(tool)).ok).toBe(true);
});

test("another instance's records that lie between stay", async () => {
  const { service, path } = scratchService();
  const other = scratchService({ path, instance: "other" }).service;
  await logMany(service, 5);
  await logMany(other, 2500);
  await logMany(service, 5);
  const tool = trailAt(path);
  expect((await prune(tool, { before: await moment(), instance: "default" })).pruned).toBe(11);
  expect(prunings(path)).toEqual([11]);
  expect(await verifyStore(tool)).toMatchObject({ ok: true, checked: 2503 });
});

const program = (body) =>
  buildProgram(`
    import { createAuditService, sqliteSink } from "sealtrail";
    import { openTrail, prune } from "sealtrail/internal";
    const sink = sqliteSink({ path: process.argv[2] });
    const secretKey = ${JSON.stringify(SECRET_KEY)};
    ${body}`);

test("a run that is killed leaves a trail that verifies", async () => {
  const { service, path } = scratchService();
  await logMany(service, 6000);
  await service.close();
  const pruner = await program(`
    const trail = openTrail(sink, { secretKey });
    prune(trail, { before: new Date() });
    while ((await trail.reader.chains()).at(-1).first_seq === 1);
    process.kill(process.pid, "SIGKILL");`);
  expect((await startProgram(pruner, { args: [path] }).ended).signal).toBe("SIGKILL");
  const report = await verifyStore(trailAt(path));
  expect(report.problems).toEqual([]);
  expect(reportOn(report, TRAIL).first_seq).toBe(prunings(path).at(-1) + 1);
});

test("a writer in another process loses nothing, is never refused and sees no break", async () => {
  const { service, path } = scratchService();
  await logMany(service, 6000);
  await service.close();
  const before = await moment();
  const writer = await program(`
    const service = createAuditService({ sink, secretKey, gate: { timeoutMs: 10_000 } });
    let isAsked = false, count = 0;
    process.stdin.on("end", () => { isAsked = true; }).resume();
    while (!isAsked) {
      await service.log({ action: "live", principal_id: "u_b" });
      await service.execute({ principal_ref: "u_b", operation_id: "pay", access: "write" }, () => {});
      if (++count === 1) console.log("writing");
    }
    await service.close();
    console.log(count);`);
  const { child, nextLine, ended } = startProgram(writer, { args: [path] });
  await nextLine();
  const tool = trailAt(path);
  expect((await prune(tool, { before })).pruned).toBe(6002);
  child.stdin.end();
  const count = Number(await nextLine());
  expect((await ended).code).toBe(0);

  expect((await verifyStore(tool)).problems).toEqual([]);
  const timesOf = (action) =>
    runSql(path, "SELECT time FROM audit_records WHERE action = ? ORDER BY 1", action).map(
      ({ time }) => time,
    );
  const [live, steps] = [timesOf("live"), timesOf("audit.pruned")];
  expect(live).toHaveLength(count);
  expect(live.filter((time) => time > steps[0] && time < steps.at(-1))).not.toEqual([]);
});

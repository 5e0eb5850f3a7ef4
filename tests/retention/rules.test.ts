import { createAuditService, memorySink } from "sealtrail";
import { findRemovals, planPruning, prune, purgeTenant } from "sealtrail/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { execute, moment } from "../evidence/trails.ts";
import { startReceiver } from "../forward/receiver.ts";
import { runSql } from "../support/raw-sqlite.ts";
import {
  actionsOf,
  afterFirstStep,
  controlOf,
  DAY_MS,
  daysAgo,
  describeStores,
  expectIntact,
  ORDER,
  recordsOf,
  sqliteStore,
  times,
} from "./stores.ts";

const EXECUTIONS = { kind: "execution" };
const ADMITTED = {
  anchor_kind: "admitted_execution",
  principal_ref: "u_a",
  operation_id: "pay",
  access: "write",
};
const FINAL = { observation_id: "0b9f6c1e-5d0a-4c57-9a43-3f1f0f3b7a11", outcome: "success" };

function setClock(time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
}

describeStores("retention", (newStore) => {
  test("the first rule that matches decides, and the trail verifies against an earlier checkpoint", async () => {
    const store = newStore();
    await store.write([
      { action: "admin.promoted", days: 3000 },
      { action: "doc.read", days: 40, tenant_id: "the-bank" },
      { action: "doc.read", days: 400, tenant_id: "the-bank" },
      { action: "doc.read", days: 40 },
      { action: "doc.read", days: 20 },
      { action: "doc.changed", days: 101 },
      { action: "doc.changed", days: 99 },
    ]);
    const rules = [
      { match: { action_prefix: "admin." }, maxAgeDays: Infinity },
      { match: { tenant_id: "the-bank" }, maxAgeDays: 365 },
      { match: { action: "doc.read" }, maxAgeDays: 30 },
    ];
    const service = store.service({ retention: { maxAgeDays: 100, rules } });
    const checkpoint = await service.checkpoint();
    expect(await service.applyRetentionPolicy({ dryRun: true })).toEqual({ pruned: 3, prefixes: [] });
    expect(await controlOf(service)).toEqual([]);
    const order = { by: "cron", reason: "Nightly, the-bank included" };
    expect(await service.applyRetentionPolicy(order)).toEqual({ pruned: 3, prefixes: [] });
    expect((await recordsOf(service)).map(({ seq }) => seq).sort()).toEqual([1, 2, 5, 7]);
    await expectIntact(service, { checkpoint });

    const [removal, ...others] = await controlOf(service);
    expect(others).toEqual([]);
    expect(removal.system).toMatchObject({ by: "cron", reason: "Nightly, [id] included" });
    const ages = removal.system.rule.map(({ before }) =>
      Math.round((Date.now() - Date.parse(before)) / DAY_MS),
    );
    expect(ages).toEqual([365, 30, 100]);
    expect(removal.system.rule[1].match).toEqual({ action: ["doc.read"] });
    expect(JSON.stringify(removal)).not.toContain("the-bank");
    expect(await findRemovals(store.tool(), "trail:default", 4)).toMatchObject([{ id: removal.id }]);
    expect(await findRemovals(store.tool(), "trail:default", 5)).toEqual([]);
  });

  test("a record dated in the future holds back no other", async () => {
    const store = newStore();
    await store.write([50, -3650, 50, 50, 1].map((days) => ({ action: `age.${days}`, days })));
    const service = store.service({ retention: { maxAgeDays: 30 } });
    expect((await service.applyRetentionPolicy()).pruned).toBe(3);
    expect(await actionsOf(service)).toEqual(["age.1", "age.-3650"]);
    await expectIntact(service);
  });

  test("stubs go too once they are the chain's start", async () => {
    const store = newStore();
    await store.write(times(30, (index) => ({ action: index % 3 ? "doc.read" : "doc.changed", days: 50 })));
    const service = store.service();
    const checkpoint = await service.checkpoint();
    const tool = store.tool();
    const hashes = () => tool.reader.hashes({ chain: "trail:default", after: 0, through: 30 });
    expect((await prune(tool, { before: daysAgo(30), filter: { action: "doc.read" } })).pruned).toBe(20);
    expect(await hashes()).toHaveLength(30);
    expect(await prune(tool, { before: daysAgo(30) })).toEqual({
      pruned: 10,
      prefixes: [{ chain: "trail:default", first_seq: 1, last_seq: 30 }],
    });
    expect(await hashes()).toEqual([]);
    await expectIntact(service, { checkpoint });
  });

  test("executions go only by a rule that names them, only finished and only whole", async () => {
    const store = newStore();
    const [service, other] = [store.service(), store.service()];
    await Promise.all([execute(service, "u_a", { tenant_id: "acme" }), execute(other, "u_b")]);
    const [open, elsewhere, late] = await Promise.all(times(3, () => service.executions.anchor(ADMITTED)));
    await other.executions.appendFinal(elsewhere, FINAL);
    const before = await moment();
    await service.executions.appendFinal(late, FINAL);
    const tool = store.tool();
    const checkpoint = await service.checkpoint();

    await prune(tool, { before });
    await prune(tool, { before, filter: { tenant_id: "acme" } });
    expect(await recordsOf(service, EXECUTIONS)).toHaveLength(9);
    expect((await prune(tool, { before, filter: { ...EXECUTIONS, outcome: "failure" } })).pruned).toBe(0);
    expect((await prune(tool, { before, filter: { ...EXECUTIONS, principal_id: "u_b" } })).pruned).toBe(2);
    expect(await prune(tool, { before, filter: EXECUTIONS })).toMatchObject({ kept: { unfinished: 1 } });
    const refs = (await recordsOf(service, EXECUTIONS)).map(({ audit_ref }) => audit_ref);
    expect(refs.sort()).toEqual([open.audit_ref, late.audit_ref, late.audit_ref].sort());
    expect(await service.executions.listIncomplete()).toMatchObject([{ audit_ref: open.audit_ref }]);
    await execute(service);
    await expectIntact(service, { checkpoint });
  });

  test("what a forwarder has not sent is kept until it has", async () => {
    const store = newStore();
    await store.write(times(201, () => ({ days: 50 })));
    const receiver = await startReceiver(() => 503);
    const service = store.service({ retention: { maxAgeDays: 30 } });
    service.forward({ name: "siem", url: receiver.url });
    await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);
    expect(await service.applyRetentionPolicy()).toEqual({
      pruned: 0,
      prefixes: [],
      kept: { unsent: 201, forwarders: ["siem"] },
    });
    receiver.answer = () => 200;
    const left = async () => (await service.applyRetentionPolicy()) && (await recordsOf(service)).length;
    await expect.poll(left, { timeout: 20_000 }).toBe(0);
    expect(new Set(receiver.accepted.filter(({ kind }) => kind === "event").map(({ id }) => id)).size).toBe(
      201,
    );
  });
});

describe("the clock", () => {
  test.each([3650, 31, 2])(
    "jumps %i days under a running service, which then refuses to prune",
    async (days) => {
      const service = sqliteStore().service({ retention: { maxAgeDays: 1 } });
      await service.log({ action: "today" });
      setClock(daysAgo(-days));
      await expect(service.applyRetentionPolicy()).rejects.toMatchObject({ reason: "clock_jump" });
      vi.useRealTimers();
      expect((await service.applyRetentionPolicy()).pruned).toBe(0);
      expect(await actionsOf(service)).toEqual(["today"]);
    },
  );

  test("jumps some hours, which ages no record", async () => {
    const service = sqliteStore().service({ retention: { maxAgeDays: 0.25 } });
    await service.log({ action: "today" });
    setClock(daysAgo(-0.5));
    expect((await service.applyRetentionPolicy()).pruned).toBe(0);
  });

  test("is a year ahead during an erasure, and the subject's later records are recorded as usual", async () => {
    const service = sqliteStore().service();
    await service.log({ action: "old", principal_id: "u_a" });
    setClock(daysAgo(-365));
    expect((await service.eraseGDPRData("u_a")).erased).toBe(1);
    vi.useRealTimers();
    await service.log({ action: "new", principal_id: "u_a" });
    expect(await actionsOf(service, { principal_id: "u_a" })).toEqual(["new"]);
    await expectIntact(service);
  });
});

test.each([
  [{}, /expected maxAgeDays, rules or both/],
  [{ rules: [{ match: { actoin: "a" }, maxAgeDays: 1 }] }, /rules.0.match: .*actoin/],
  [{ rules: [{ match: { action: undefined }, maxAgeDays: 1 }] }, /rules.0.match: .*undefined/],
  [{ rules: [{ match: { action: [] }, maxAgeDays: 1 }] }, /rules.0.match.action/],
  [{ rules: [{ maxAgeDays: 1 }] }, /rules.0.match/],
  [{ rules: [{ match: {}, maxAgeDays: 0 }] }, /rules.0.maxAgeDays/],
  [{ rules: [{ match: {}, maxAgeDays: Number.NaN }] }, /rules.0.maxAgeDays/],
])("the policy %j is refused", (retention, message) => {
  expect(() => createAuditService({ sink: memorySink(), retention })).toThrow(message);
});

test("pruning goes on past an acknowledged loss, and leaves an edited record as evidence", async () => {
  const store = sqliteStore();
  await store.write(times(10, (index) => ({ days: 50, details: index })));
  runSql(store.path, "DELETE FROM audit_log WHERE seq = 3");
  runSql(store.path, "UPDATE audit_log SET content = '{}' WHERE seq = 7");
  const service = store.service({ retention: { maxAgeDays: 30 } });
  await expect(service.applyRetentionPolicy()).rejects.toMatchObject({ reason: "tampered" });
  await service.acknowledge(ORDER);
  expect(await service.applyRetentionPolicy()).toMatchObject({ pruned: 8, kept: { failed: 1 } });
  expect((await recordsOf(service)).map(({ seq }) => seq)).toEqual([7]);
  expect((await service.applyRetentionPolicy()).pruned).toBe(0);
  await expectIntact(service);
});

test("a second run takes the steps that a crash left without their anchor", async () => {
  const store = sqliteStore();
  const [service, other] = [store.service(), store.service()];
  await execute(service);
  await execute(other);
  await other.executions.appendFinal(
    await service.executions.anchor({ ...ADMITTED, tenant_id: "acme" }),
    FINAL,
  );
  const acme = { ...EXECUTIONS, tenant_id: "acme" };
  expect(new Set((await recordsOf(service, acme)).map(({ chain }) => chain)).size).toBe(2);
  const tool = store.tool();
  afterFirstStep(tool, () => Promise.reject(new Error("crash")));
  await expect(purgeTenant(tool, "acme", ORDER)).rejects.toThrow("crash");
  expect(await actionsOf(service, acme)).toEqual(["audit.final"]);
  await expectIntact(service);
  expect(await purgeTenant(store.tool(), "acme", ORDER)).toEqual({ purged: 1 });
  await expectIntact(service);
});

test("a removed record leaves at most 40 bytes, and its space is used again or given back", async () => {
  const store = sqliteStore();
  const reads = (days) => times(4000, () => ({ action: "doc.read", days, details: "x".repeat(300) }));
  await store.write([{ action: "doc.changed", days: 50 }, ...reads(50), {}]);
  const pages = () => runSql(store.path, "PRAGMA page_count")[0].page_count;
  const full = pages();
  const request = { before: daysAgo(30), filter: { action: "doc.read" } };
  const tool = store.tool();
  expect((await planPruning(tool, request)).chains).toMatchObject([
    { records: 4000, first_seq: 2, last_seq: 4001 },
  ]);
  await prune(tool, request);
  const [{ stubs }] = runSql(
    store.path,
    "SELECT sum(length(hashes) + length(chain) + 8) AS stubs FROM audit_stubs",
  );
  expect((stubs + JSON.stringify(await controlOf(tool)).length) / 4000).toBeLessThanOrEqual(40);
  await store.write(reads(0));
  expect(pages()).toBeLessThan(full * 1.15);

  await prune(tool, { ...request, before: new Date() });
  runSql(store.path, "VACUUM");
  expect(pages()).toBeLessThan(full / 4);
  await expectIntact(store.service());
});

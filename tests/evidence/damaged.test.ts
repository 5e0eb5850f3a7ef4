import { prune, takeCheckpoint, verifyRecords, verifyStore } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { newTarget, serviceOn } from "../postgres/fixtures.ts";
import { describePostgres, runSqlAt } from "../support/postgres.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { rehashed, storeChain, stubOf, withoutPart } from "./forgery.ts";
import {
  exportOf,
  formatOneStore,
  logMany,
  moment,
  ORDER,
  sharedSmallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const bySql = (change) => (path) =>
  runSql(path, `UPDATE audit_log SET ${change} WHERE seq = 4 AND chain = '${TRAIL}'`);
const byLine = (change) => async (path) => {
  const lines = (await exportOf(trailAt(path))).filter(({ chain }) => chain === TRAIL);
  storeChain(path, TRAIL, lines.with(3, change(lines[3])));
};
const forge = byLine((record) => rehashed({ ...record, details: "forged" }));

async function acknowledged(damage) {
  const path = await sharedSmallStore();
  await damage(path);
  const { service } = scratchService({ path });
  expect((await service.acknowledge(ORDER)).problem_count).toBe(1);
  return { service, path };
}

describe.each([
  ["whose content is no JSON", bySql("content = '{'")],
  ["that the indexes miss", bySql("principal_key = 7, tenant_key = 7")],
  ["that was rehashed", forge],
])("an acknowledged record %s", (_name, damage) => {
  test("is erased and purged, and the trail still verifies", async () => {
    const { service, path } = await acknowledged(damage);
    const rows = (where) => runSql(path, `SELECT seq FROM audit_log WHERE ${where}`);
    expect((await service.eraseGDPRData("usr_a")).erased).toBe(5);
    expect(rows("actor LIKE '%usr_a%'")).toEqual([]);
    expect((await service.verifyChainIntegrity()).problems).toEqual([]);
    await service.forTenant("acme").purge(ORDER);
    expect(rows("tenant IS NOT NULL")).toEqual([]);
    expect(await service.verifyChainIntegrity()).toMatchObject({
      problems: [],
      acknowledged: expect.arrayContaining([expect.objectContaining({ seq: 4 })]),
    });
  });
});

test("one that is edited again stays", async () => {
  const { service, path } = await acknowledged(bySql("content = '{}'"));
  bySql("content = '[]'")(path);
  await expect(service.eraseGDPRData("usr_a")).rejects.toThrow(/but for 1 /);
  await expect(service.forTenant("acme").purge(ORDER)).rejects.toMatchObject({ reason: "tampered" });
});

test.each([
  ["edited", bySql("content = '{}'")],
  ["rehashed", forge],
])("a proof leaves out an acknowledged record that was %s, and says so", async (_name, damage) => {
  const { service, path } = await acknowledged(damage);
  const records = await exportOf(trailAt(path), { proof: true, selection: { tenant_id: "acme" } });
  expect(records.filter(({ kind }) => kind).map(({ seq }) => seq)).toEqual([2, 3, 5, 6, 7, 8, 9, 10, 11]);
  expect(
    await verifyRecords({ records, complete: true }, undefined, { publicKey: service.publicKey() }),
  ).toMatchObject({
    problems: [],
    proof: { records: 9, left_out: 1 },
  });
});

test("a proof says at both ends what to do about a checkpoint of 0.1.0", async () => {
  const { path, keys, checkpoint } = formatOneStore();
  const trail = trailAt(path, keys);
  const request = { proof: true, selection: { kind: ["event"] } };
  const advice = /is from 0.1.0 .* Leave it out/;
  await expect(exportOf(trail, { ...request, checkpoints: checkpoint })).rejects.toThrow(advice);
  const records = await exportOf(trail, request);
  const { problems } = await verifyRecords({ records, complete: true }, trail.keys(), { checkpoint });
  expect(problems).toMatchObject([{ reason: "unvouched", message: expect.stringMatching(advice) }]);
});

test.each([
  ["an unrecorded erasure", byLine((record) => withoutPart(record, "actor"))],
  ["a record passed off as removed", byLine(stubOf)],
  ["an edited index column", bySql("ip_key = 7")],
  ["an edited key of a trace", bySql("trace_key = 7")],
  ["a forged record", forge],
])("pruning does not hide %s", async (_name, damage) => {
  const path = await sharedSmallStore();
  await damage(path);
  const tool = trailAt(path);
  const before = summary(await verifyStore(tool));
  await expect(prune(tool, { before: await moment() })).rejects.toMatchObject({ reason: "tampered" });
  expect(summary(await verifyStore(tool))).toEqual(before);
});

test.each(["NULL", "substr(hashes, 1, 20)"])("stubs that were set to %s are a finding", async (value) => {
  const path = await sharedSmallStore();
  const tool = trailAt(path);
  await prune(tool, { before: await moment(), filter: { target: { id: "invoice-4" } } });
  runSql(path, `UPDATE audit_stubs SET hashes = ${value}`);
  expect(summary(await verifyStore(tool))).toEqual(["missing 6"]);
  await expect(takeCheckpoint(tool)).rejects.toMatchObject({ reason: "tampered" });
});

test("an erasure in one tenant counts the subject's records that have none", async () => {
  const { service } = scratchService();
  await logMany(service, 6, (index) => ({ tenant_id: ["acme", "globex", undefined][index % 3] }));
  expect(await service.eraseGDPRData({ id: "usr_a", tenant_id: "acme" })).toMatchObject({
    erased: 2,
    without_tenant: 2,
  });
});

describePostgres("on PostgreSQL", (postgres) => {
  test("pages that are checked in threads give the same findings", async () => {
    const target = newTarget(postgres);
    const service = serviceOn(target, {
      retention: { rules: [{ match: { action: "read" }, maxAgeDays: 1e-9 }] },
    });
    const sql = (text) => runSqlAt(postgres.url, text.replace("audit_", `${target.schema}.audit_`));
    await logMany(service, 900, (index) => ({
      action: index % 3 ? "note.added" : "read",
      principal_id: index % 2 ? 'Zo\u00eb "\u{1f600}"\n' : "usr_a",
      target: { type: "note", id: `n-${index}` },
    }));
    const checkpoint = await service.checkpoint();
    await moment();
    expect((await service.applyRetentionPolicy()).pruned).toBe(300);
    expect(await service.verifyChainIntegrity(undefined, { checkpoint })).toMatchObject({
      problems: [],
      checkpoints: [{ holds: true }],
    });
    await sql("UPDATE audit_log SET content = '{}' WHERE seq = 4 AND chain <> 'control:'");
    await sql("DELETE FROM audit_targets WHERE seq = 501");
    await sql("UPDATE audit_stubs SET hashes = NULL WHERE block = 3");
    expect(summary(await service.verifyChainIntegrity()).slice(0, 3)).toEqual([
      "edited 4",
      "edited_column 501",
      "missing 770",
    ]);
  });
});

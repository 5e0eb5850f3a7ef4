import { readFileSync } from "node:fs";
import { prune, takeCheckpoint, toNdjson, verdictOf, verifyNdjson, verifyStore } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { leafHash } from "../../packages/core/src/format/merkle.ts";
import { newTarget, serviceOn } from "../postgres/fixtures.ts";
import { buildProgram, runProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, relinked, storeChain, stubOf, withoutPart } from "./forgery.ts";
import { macOf } from "./independent-verifier.ts";
import {
  auditorOf,
  execute,
  exportOf,
  formatOneStore,
  linesOf,
  logMany,
  moment,
  ORDER,
  sharedSmallStore,
  summary,
  TRAIL,
  textOf,
  trailAt,
} from "./trails.ts";

const verifyText = (text, options) => verifyNdjson({ chunks: [text], complete: true }, undefined, options);
const read = (stream) => new Response(stream).text();
const recordsOf = (text) => linesOf(text).filter(({ id }) => id);

/** 600 events, of which every 50th is acme's, with an execution for each tenant. */
async function fill(service) {
  await logMany(service, 600, (index) =>
    index % 50 === 7
      ? { tenant_id: "acme", principal_id: `acme-user-${index % 100}` }
      : { tenant_id: "globex", principal_id: `globex-user-${index % 9}`, details: "globex-secret" },
  );
  for (const tenant_id of ["acme", "globex"]) await execute(service, `${tenant_id}-user-7`, { tenant_id });
}

async function provesThroughRemovals(service) {
  await fill(service);
  const [old, publicKey] = [await service.checkpoint(), service.publicKey()];
  await fill(service);
  await service.eraseGDPRData({ id: "acme-user-57", ...ORDER });
  await service.forTenant("globex").purge({ by: "globex-admin", reason: "globex-contract ended" });
  await fill(service);

  const proof = await read(service.export({ tenant_id: "acme", proof: true, checkpoints: old }));
  expect(proof).not.toContain("globex");
  expect(await verifyText(proof, { publicKey, checkpoint: old })).toMatchObject({
    problems: [],
    proof: { records: 3 * 14, filter: { tenant_id: "acme" } },
    checkpoints: [{ holds: true, proven: old.heads.reduce((sum, { seq }) => sum + seq, 0) }],
  });
  expect(recordsOf(proof)).toEqual(linesOf(await read(service.export({ tenant_id: "acme" }))));
  expect((await service.verifyChainIntegrity(linesOf(proof), { publicKey })).ok).toBe(true);
  const checkpoint = [old, await service.checkpoint()];
  expect(await service.verifyChainIntegrity(undefined, { checkpoint, publicKey })).toMatchObject({
    problems: [],
    checkpoints: [
      { holds: true, removed_since: 6 + 590 },
      { holds: true, removed_since: 0 },
    ],
  });
}

test("a tenant's proof holds through removals, and has nothing of another tenant", () =>
  provesThroughRemovals(scratchService().service));

describePostgres("on PostgreSQL", (postgres) => {
  test("a tenant's proof holds through removals", () =>
    provesThroughRemovals(serviceOn(newTarget(postgres))));
});

describe("a proof", () => {
  async function small(selection = { principal_id: "u_b" }) {
    const path = await sharedSmallStore();
    const trail = trailAt(path);
    const { checkpoint, publicKey } = await auditorOf(trail);
    const text = await textOf(trail, { proof: true, selection });
    return { path, trail, checkpoint, publicKey, text, lines: linesOf(text) };
  }

  // Lines: the start, the executions, records 1 to 2, record 3, record 4 as a leaf, record 5, and so on.
  const hidden = ({ chain, seq, hash }) => ({ chain, from: seq, through: seq, subtrees: [leafHash(hash)] });
  test.each([
    ["a record taken out", (all) => all.toSpliced(3, 1), ["missing 3", "bad_proof"]],
    ["a record replaced by its leaf", (all) => all.with(3, hidden(all[3])), ["bad_proof"]],
    ["a part taken out", (all) => all.with(3, withoutPart(all[3], "actor")), ["bad_proof"]],
    ["an edited record", (all) => all.with(3, { ...all[3], details: 1 }), ["edited 3"]],
    [
      "a rehashed record",
      (all) => all.with(3, rehashed({ ...all[3], details: 1 })),
      ["bad_proof 12", "bad_proof"],
    ],
    [
      "a record added under a subtree",
      (all) => all.toSpliced(3, 0, rehashed({ ...all[3], seq: 2 })),
      ["bad_proof 2", "bad_proof"],
    ],
    ["a changed subtree", (all) => all.with(4, hidden({ ...all[3], seq: 4 })), ["bad_proof 12"]],
    ["a changed filter", (all) => all.with(-1, { ...all.at(-1), filter: {} }), ["bad_proof"]],
    ["no statement", (all) => all.slice(0, -1), ["bad_proof"]],
    ["a line after the statement", (all) => [...all, all[3]], ["unreadable"]],
  ])("with %s is tampered with", async (_name, tamper, expected) => {
    const { lines, publicKey } = await small();
    const report = await verifyText(toNdjson(tamper(lines)), { publicKey });
    expect([verdictOf(report), ...summary(report)]).toEqual(["tampered", ...expected]);
  });

  test("of nothing, and of everything, verifies", async () => {
    for (const [selection, checked] of [
      [{ tenant_id: "nobody" }, 0],
      [{}, 16],
    ]) {
      const { text, publicKey } = await small(selection);
      expect(await verifyText(text, { publicKey })).toMatchObject({ ok: true, checked });
    }
  });

  test("shows a past that someone with the key rewrote, behind a removed record", async () => {
    const { path, trail, checkpoint, publicKey } = await small();
    await prune(trail, { before: await moment(), filter: { target: { id: "invoice-4" } } });
    const lines = (await exportOf(trail)).filter(({ chain }) => chain === TRAIL);
    expect(lines[5]).toMatchObject({ seq: 6, removed: true });
    const resealed = relinked(lines.slice(0, 5).with(2, { ...lines[2], details: "changed" }), 2);
    storeChain(path, TRAIL, [
      ...resealed.map((one) => ({ ...one, mac: macOf(SECRET_KEY, one.hash) })),
      ...lines.slice(5),
    ]);
    expect(summary(await verifyStore(trail))).toEqual([]);
    expect(summary(await verifyStore(trail, { checkpoint }))).toEqual(["rolled_back 12"]);

    const request = { proof: true, selection: { principal_id: "u_b" }, checkpoints: checkpoint };
    await expect(textOf(trail, request)).rejects.toMatchObject({ reason: "tampered" });
    runSql(path, "DELETE FROM audit_state WHERE name LIKE 'tree/%'");
    expect(summary(await verifyText(await textOf(trail, request), { publicKey, checkpoint }))).toEqual([
      "rolled_back 12",
    ]);
  });

  test("cannot be judged against a checkpoint that it was not exported with, and refuses another store's", async () => {
    const { path, trail, checkpoint, publicKey } = await small();
    await logMany(scratchService({ path }).service, 30);
    const proof = await textOf(trail, { proof: true, selection: { tenant_id: "nobody" } });
    const report = await verifyText(proof, { publicKey, checkpoint });
    expect([verdictOf(report), report.problems[0].message]).toEqual([
      "unverified",
      expect.stringContaining("exported with that checkpoint"),
    ]);
    const { service } = scratchService();
    await logMany(service, 1);
    const foreign = await service.checkpoint();
    await expect(textOf(trail, { proof: true, checkpoints: foreign })).rejects.toThrow("another store");
    expect(summary(await verifyText(proof, { publicKey, checkpoint: foreign }))).toEqual(["wrong_store"]);
  });

  test("is not signed over a part that went unrecorded after the last checkpoint", async () => {
    const { path, trail } = await small();
    const lines = (await exportOf(trail)).filter(({ chain }) => chain === TRAIL);
    storeChain(path, TRAIL, lines.with(2, withoutPart(lines[2], "content")));
    await expect(textOf(trail, { proof: true, selection: { principal_id: "u_b" } })).rejects.toThrow(
      /not signed.*Record 3/,
    );
  });

  test("withholds a part with a hidden field, and what is not a subject's own", async () => {
    const { service, path } = scratchService();
    service.log({ action: "own", principal_id: "kim", details: "kim's" });
    service.log({
      action: "on",
      principal_id: "other",
      target: { type: "user", id: "kim" },
      details: "other's",
    });
    service.log({ action: "for", principal: { id: "other", via: { id: "kim" } } });
    await logMany(service, 1);
    const trail = trailAt(path);
    const subject = await textOf(trail, { proof: true, subject: { id: "kim", targetTypes: ["user"] } });
    expect(recordsOf(subject).map(({ action, details }) => [action, details])).toEqual([
      ["own", "kim's"],
      ["on", undefined],
      ["for", undefined],
    ]);
    expect(subject).not.toContain("other");
    const withoutVia = await textOf(trail, { proof: true, selection: { hidden: ["via"] } });
    expect(recordsOf(withoutVia).map(({ principal_id }) => principal_id)).toEqual([
      undefined,
      "kim",
      "other",
      undefined,
      "usr_a",
    ]);
    for (const text of [subject, withoutVia])
      expect((await verifyText(text, { publicKey: service.publicKey() })).ok).toBe(true);
  });

  test("that is damaged in any way gets a verdict or a clear error, in a small heap", async () => {
    const { text, publicKey } = await small();
    const program = await buildProgram('import "./evidence/proof-fuzzer.ts";');
    const env = { PROOF: text, PUBLIC_KEY: publicKey, NODE_OPTIONS: "--max-old-space-size=96" };
    expect(await runProgram(program, { env, timeout: 60_000 })).toMatchObject({
      code: 0,
      stderr: "",
      stdout: "done\n",
    });
  }, 90_000);
});

describe("a checkpoint", () => {
  test("reads only what is new, and trusts no kept tree without its mac", async () => {
    const { service, path } = scratchService();
    await logMany(service, 2000);
    const trail = trailAt(path);
    const { heads } = await takeCheckpoint(trail);
    const starts = [];
    const scan = trail.reader.scan.bind(trail.reader);
    trail.reader.scan = (request, job) => scan(request, job).finally(() => starts.push(request.after));
    await logMany(service, 5);
    const next = await takeCheckpoint(trail);
    expect(starts).toEqual([heads[0].seq]);

    runSql(
      path,
      `UPDATE audit_state SET value = replace(value, '"first_seq":1', '"first_seq":2') WHERE name LIKE 'tree/head/%'`,
    );
    runSql(path, "UPDATE audit_state SET value = value || 'A' WHERE name LIKE 'tree/blocks/%'");
    expect((await takeCheckpoint(trail)).heads).toEqual(next.heads);
    expect(starts).toContain(0);
  });

  test.each([
    ["an edited record", (all) => all.with(4, { ...all[4], details: 1 })],
    ["a record passed off as removed", (all) => all.with(4, stubOf(all[4]))],
    ["a missing record", (all) => all.toSpliced(4, 1)],
  ])("is not signed over %s", async (_name, tamper) => {
    const path = await sharedSmallStore();
    const trail = trailAt(path);
    storeChain(path, TRAIL, tamper((await exportOf(trail)).filter(({ chain }) => chain === TRAIL)));
    await expect(takeCheckpoint(trail)).rejects.toMatchObject({
      reason: "tampered",
      message: expect.stringContaining("Record 5"),
    });
  });
});

describe("a store of format 1", () => {
  test("gives a proof and stays unchanged", async () => {
    const { path, keys } = formatOneStore();
    const before = readFileSync(path);
    const trail = trailAt(path, keys);
    const text = await textOf(trail, { proof: true, selection: { kind: ["request", "event"] } });
    expect(await verifyText(text, { publicKey: trail.keys().current.publicKey() })).toMatchObject({
      problems: [],
      proof: {},
    });
    expect(recordsOf(text).some((record) => record.actor_digest && !record.actor_salt)).toBe(true);
    await trail.close();
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test("exports whole executions for a principal, though only the anchor names one", async () => {
    const { path, keys } = formatOneStore();
    const trail = trailAt(path, keys);
    const steps = await exportOf(trail, { selection: { kind: ["execution"] } });
    const { audit_ref } = steps.find(({ action }) => action === "audit.final");
    const own = steps.filter((step) => step.audit_ref === audit_ref);
    const exported = await exportOf(trail, { selection: { principal_id: own[0].execution.principal_ref } });
    expect(exported.filter((step) => step.kind === "execution" && step.audit_ref === audit_ref)).toEqual(own);
  });
});

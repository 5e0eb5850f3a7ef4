import { eraseSubject, prune, takeCheckpoint, verifyStore } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { buildProgram, runProgram } from "../support/child.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, relinked, storeChain } from "./forgery.ts";
import {
  auditorOf,
  CONTROL,
  EXECUTIONS,
  execute,
  exportOf,
  keyring,
  logMany,
  moment,
  NEW_KEY,
  smallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const ROTATED = { secretKey: NEW_KEY, previousKeys: [SECRET_KEY] };
const trailRecords = async (path) => (await exportOf(trailAt(path))).filter(({ chain }) => chain === TRAIL);
const rewritten = (records) => relinked(records.with(2, { ...records[2], details: "changed" }), 2);

describe("a rewrite is never vouched for", () => {
  test("a new process goes on after an audit.break, which the key and the public key both report", async () => {
    const path = await smallStore();
    const auditor = await auditorOf(trailAt(path));
    storeChain(path, TRAIL, rewritten(await trailRecords(path)));
    const { service, warnings } = scratchService({ path });
    await logMany(service, 2);
    expect(warnings.join()).toMatch(/trail:default was changed at record 12/);
    expect((await service.query()).records).toHaveLength(12);
    expect(summary(await service.verifyChainIntegrity())).toEqual(["bad_mac 3-12", "break 13"]);
    await expect(service.checkpoint()).rejects.toMatchObject({ reason: "tampered" });
    const report = await service.verifyChainIntegrity(undefined, auditor);
    expect(summary(report)).toContain("break 13");
    expect(report.chains[1]).toMatchObject({ intact_through: 0, vouched_through: 0 });
    await expect(prune(trailAt(path), { before: await moment() })).rejects.toMatchObject({
      reason: "tampered",
    });
  });

  test.each([
    ["extending", (service) => logMany(service, 1)],
    ["signing", (service) => service.checkpoint()],
    ["erasing", (service) => service.eraseGDPRData("nobody")],
  ])("a running process notices a cut-off end before %s", async (_name, act) => {
    const { service, path } = scratchService();
    await logMany(service, 5);
    runSql(path, "DELETE FROM audit_log WHERE seq > 3");
    await act(service);
    const report = await service.verifyChainIntegrity();
    expect(summary(report)).toEqual(["break 4"]);
    expect(report.problems[0].message).toMatch(/found the chain changed at record 6/);
  });

  test("a pruning that was planted for the moment does not excuse the cut", async () => {
    const { service, path } = scratchService();
    await logMany(service, 5);
    const [first, ...rest] = await trailRecords(path);
    const planted = rehashed({ ...first, key_id: "0", action: "audit.pruned", system: { seq: 99 } });
    storeChain(path, TRAIL, [planted, ...rest.slice(0, 2)]);
    await logMany(service, 1);
    storeChain(path, TRAIL, (await trailRecords(path)).with(0, first));
    expect(summary(await service.verifyChainIntegrity())).toEqual(["break 4"]);
  });

  test("a rehashed chain is signed only once that is acknowledged, and then with its break", async () => {
    const { service, path } = scratchService();
    await logMany(service, 5);
    storeChain(path, TRAIL, rewritten(await trailRecords(path)));
    await expect(service.checkpoint()).rejects.toMatchObject({ reason: "tampered" });
    await service.acknowledge({ by: "ops", reason: "incident 7" });
    const checkpoint = await service.checkpoint();
    expect(checkpoint.heads.find(({ chain }) => chain === TRAIL)).toMatchObject({ seq: 7 });
    runSql(path, "DELETE FROM audit_log WHERE chain = ? AND seq = 7", TRAIL);
    const report = await verifyStore(trailAt(path), { checkpoint, publicKey: service.publicKey() });
    expect(summary(report)).toContain("cut_off 7");
  });

  test("a tool, which cannot record a break, signs nothing", async () => {
    const path = await smallStore();
    storeChain(path, TRAIL, rewritten(await trailRecords(path)));
    await expect(takeCheckpoint(trailAt(path))).rejects.toMatchObject({
      reason: "tampered",
      message: expect.stringMatching(/^No checkpoint was signed. Record 3 of trail:default/),
    });
  });
});

describe("rotation", () => {
  test("old records, old checkpoints and old public keys go on verifying", async () => {
    const { service: old, path } = scratchService();
    await logMany(old, 3);
    const earlier = { checkpoint: await old.checkpoint(), publicKey: old.publicKey() };
    await old.close();
    const { service } = scratchService({ path, ...ROTATED });
    await logMany(service, 3);
    const later = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };

    expect(later.publicKey).not.toBe(earlier.publicKey);
    for (const options of [{}, { checkpoint: earlier.checkpoint }, earlier, later]) {
      expect((await service.verifyChainIntegrity(undefined, options)).problems).toEqual([]);
    }
    expect((await service.eraseGDPRData("usr_a")).erased).toBe(6);
  });

  test("old and new services take turns without a break, and a missing key is one problem a chain", async () => {
    const { service: old, path, warnings } = scratchService();
    await old.flush();
    const { service } = scratchService({ path, ...ROTATED });
    await service.flush();
    for (let turn = 0; turn < 6; turn++) await logMany(turn % 2 ? service : old, 1);
    await service.eraseGDPRData("usr_a");
    await expect(old.checkpoint()).rejects.toMatchObject({ reason: "unknown_key" });
    expect(warnings).toEqual([]);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);

    const report = await old.verifyChainIntegrity();
    const chains = new Set(
      (await exportOf(trailAt(path))).flatMap(({ chain, key_id }) =>
        key_id === keyring(ROTATED).current.id ? chain : [],
      ),
    );
    expect(report.problems.map(({ reason, chain }) => [reason, chain]).sort()).toEqual(
      [...chains].sort().map((chain) => ["unknown_key", chain]),
    );
    expect(report.problems[0].message).toContain("previousKeys");
  });

  test("old and new processes write side by side", async () => {
    const path = await smallStore();
    const writer = await buildProgram(`
      import { createAuditService, sqliteSink } from "sealtrail";
      const service = createAuditService({ sink: sqliteSink({ path: process.argv[2] }), gate: { timeoutMs: 10_000 } });
      const others = async () => new Set((await service.query({ action: "live" })).records.map((one) => one.key_id));
      for (let turns = 0; turns < 20; turns += (await others()).size - 1 || Number(turns > 0)) {
        await service.log({ action: "live" });
        await service.execute({ principal_ref: "u_b", operation_id: "pay", access: "write" }, () => {});
      }
      await service.close();`);
    const environments = [
      { SEALTRAIL_SECRET_KEY: SECRET_KEY },
      { SEALTRAIL_SECRET_KEY: NEW_KEY, SEALTRAIL_PREVIOUS_KEYS: SECRET_KEY },
    ];
    const results = await Promise.all(environments.map((env) => runProgram(writer, { args: [path], env })));
    expect(results).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect(await verifyStore(trailAt(path, ROTATED))).toMatchObject({ problems: [], unstopped_runs: [] });
  });

  test("a wrong key is named as such, once a chain, and changes nothing", async () => {
    const path = await smallStore();
    const owner = trailAt(path);
    await eraseSubject(owner, "u_b");
    const stored = await exportOf(owner);
    const tool = trailAt(path, { secretKey: NEW_KEY });
    expect(summary(await verifyStore(tool))).toEqual([
      `unknown_key ${CONTROL} 1`,
      `unknown_key ${EXECUTIONS} 1-4`,
      "unknown_key 1-12",
    ]);

    const { service } = scratchService({ path, secretKey: NEW_KEY });
    await expect(execute(service)).rejects.toMatchObject({ audit_status: "unavailable" });
    await expect.poll(() => service.health().error?.reason).toBe("unknown_key");
    const before = await moment();
    for (const act of [
      () => takeCheckpoint(tool),
      () => eraseSubject(tool, "usr_a"),
      () => prune(tool, { before }),
    ]) {
      await expect(act()).rejects.toMatchObject({ reason: "unknown_key" });
    }
    expect(await exportOf(owner)).toEqual(stored);
  });
});

test("a store without seals is never ok, and has nothing to sign", async () => {
  const { service, path } = scratchService({ enableChainIntegrity: false });
  await logMany(service, 3);
  const { records } = await service.query();
  expect(summary(await service.verifyChainIntegrity())).toEqual(["unsealed 1-4"]);
  expect(summary(await service.verifyChainIntegrity(records))).toEqual(["unsealed 2-4"]);
  await expect(service.checkpoint()).rejects.toMatchObject({ reason: "nothing_sealed" });
  await expect(takeCheckpoint(trailAt(path))).rejects.toMatchObject({ reason: "nothing_sealed" });
});

test("verification says that a generated key protects less", async () => {
  const { service } = scratchService({ secretKey: undefined });
  const report = await service.verifyChainIntegrity();
  expect(report.ok).toBe(true);
  expect(report.notes.at(-1)).toMatch(/protects less/);
});

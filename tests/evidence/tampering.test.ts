import { copyFileSync } from "node:fs";
import { eraseSubject, prune, takeCheckpoint, verifyStore } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { SEAL_TEXT_FIELDS } from "../../packages/core/src/format/entry.ts";
import { scratchService } from "../support/scratch.ts";
import { tamper as tamperWith } from "../support/tamper.ts";
import { rehashed, relinked, storeChain, stubOf, without, withoutPart, withSystemRecord } from "./forgery.ts";
import {
  CONTROL,
  copyOf,
  EXECUTIONS,
  exportOf,
  keyring,
  logMany,
  moment,
  sharedSmallStore,
  smallStore,
  summary,
  TRAIL,
  trailAt,
  verifyExported,
} from "./trails.ts";

async function signedStore(path) {
  const trail = trailAt(path);
  const checkpoint = await takeCheckpoint(trail);
  const auditor = { checkpoint, publicKey: trail.keys().current.publicKey() };
  const all = await exportOf(trail);
  await trail.close();
  return { path, checkpoint, auditor, all, records: all.filter(({ chain }) => chain === TRAIL) };
}

/** Verifies the store and its export, with the key and with the public key. The two sources must agree. */
async function verdicts({ path, checkpoint, auditor }) {
  const trail = trailAt(path);
  const exported = await exportOf(trail);
  const key = await verifyStore(trail, { checkpoint });
  const publicKey = await verifyStore(trail, auditor);
  expect(summary(await verifyExported(exported, keyring(), { checkpoint }))).toEqual(summary(key));
  expect(summary(await verifyExported(exported, undefined, auditor))).toEqual(summary(publicKey));
  for (const report of [key, publicKey]) expect(report.ok).toBe(report.problems.length === 0);
  return { key, publicKey };
}

function remove(path, chain, seq) {
  const store = tamperWith(path);
  store.remove(chain, seq);
  store.close();
}

const edit = (records, seq, change) =>
  records.map((record) => (record.seq === seq ? change(record) : record));
const erased5 = (records) => edit(records, 5, (record) => withoutPart(record, "actor"));
const pruning = (records, seq) => ({ seq, hash: records[seq - 1].hash, store_id: records[0].prev_hash });

describe("in the store and in its export", () => {
  test("an untouched trail is intact and vouched for to its end", async () => {
    for (const report of Object.values(await verdicts(await signedStore(await sharedSmallStore())))) {
      expect(report).toMatchObject({ ok: true, checked: 16, completeness_checked: true, unstopped_runs: [] });
      expect(report.chains).toEqual([
        { chain: EXECUTIONS, first_seq: 1, last_seq: 4, intact_through: 4, vouched_through: 4 },
        { chain: TRAIL, first_seq: 1, last_seq: 12, intact_through: 12, vouched_through: 12 },
      ]);
    }
  });

  // Name, what is done to the trail, the problems with the key, and with the public key if they differ.
  test.each([
    ["an edited envelope", (all) => edit(all, 5, (one) => ({ ...one, severity: "error" })), ["edited 5"]],
    ["an edited actor", (all) => edit(all, 5, (one) => ({ ...one, principal_id: "u_e" })), ["edited 5"]],
    [
      "an edited nested value",
      (all) => edit(all, 5, (one) => ({ ...one, details: { index: 9 } })),
      ["edited 5"],
    ],
    ["an edited hash at the head", (all) => edit(all, 12, (one) => ({ ...one, hash: "0" })), ["edited 12"]],
    ["an added part", (all) => edit(all, 1, (one) => ({ ...one, ip: "192.0.2.1" })), ["edited 1"]],
    ["an added salt", (all) => edit(all, 1, (one) => ({ ...one, actor_salt: "x" })), ["edited 1"]],
    ["a deletion", (all) => all.toSpliced(4, 1), ["missing 5"]],
    ["a deletion of several", (all) => all.toSpliced(4, 3), ["missing 5-7"]],
    [
      "a swap",
      (all) => all.map((one) => ({ ...one, seq: { 4: 8, 8: 4 }[one.seq] ?? one.seq })),
      ["edited 4", "edited 8"],
    ],
    [
      "a number far ahead",
      (all) => edit(all, 5, (one) => ({ ...one, seq: 1e9 })),
      ["edited 1000000000", "missing 5"],
    ],
    [
      "an insertion before the first",
      (all) => [rehashed({ ...all[4], seq: 0 }), ...all],
      ["bad_mac 0"],
      ["edited 0"],
    ],
    [
      "an insertion, with the rest renumbered",
      (all) => all.toSpliced(5, 0, all[4]).map((one, index) => ({ ...one, seq: index + 1 })),
      ["edited 6-13"],
    ],
    [
      "an insertion, with the rest rehashed",
      (all) => relinked(all.toSpliced(5, 0, all[4]), 5),
      ["bad_mac 6-13", "rolled_back 12"],
      ["rolled_back 12"],
    ],
    [
      "one rehashed record",
      (all) => edit(all, 5, (one) => rehashed({ ...one, details: "changed" })),
      ["bad_mac 5"],
      ["broken_link 5"],
    ],
    [
      "a rehashed chain",
      (all) =>
        relinked(
          edit(all, 5, (one) => ({ ...one, details: "changed" })),
          4,
        ),
      ["bad_mac 5-12", "rolled_back 12"],
      ["rolled_back 12"],
    ],
    ["one stripped seal", (all) => edit(all, 5, (one) => without(one, ...SEAL_TEXT_FIELDS)), ["unsealed 5"]],
    ["stripped seals", (all) => all.map((one) => without(one, ...SEAL_TEXT_FIELDS)), ["unsealed 1-12"]],
    ["an unrecorded erasure", erased5, ["unrecorded_erasure 5"]],
    [
      "a forged erasure at the end",
      (all) => withSystemRecord(erased5(all), "audit.erased", { actor: [5], content: [] }),
      ["bad_mac 13", "forged_erasure 5"],
      ["unvouched_erasure 5"],
    ],
    [
      "a forged erasure in place of the signed record",
      (all) =>
        edit(erased5(all), 12, (one) =>
          rehashed({ ...one, action: "audit.erased", system: { actor: [5], content: [] } }),
        ),
      ["bad_mac 12", "forged_erasure 5", "rolled_back 12"],
      ["rolled_back 12"],
    ],
    [
      "a forged erasure with facts of the wrong shape",
      (all) => withSystemRecord(erased5(all), "audit.erased", { actor: 5 }),
      ["bad_mac 13", "unrecorded_erasure 5"],
      ["unrecorded_erasure 5"],
    ],
    ["an unrecorded pruning", (all) => all.slice(4), ["unrecorded_pruning 1-4"]],
    [
      "a forged pruning",
      (all) => withSystemRecord(all, "audit.pruned", pruning(all, 4)).slice(4),
      ["bad_mac 13", "forged_pruning 1-4"],
      ["unvouched_pruning 1-4"],
    ],
    [
      "a forged pruning of all that was signed",
      (all) => withSystemRecord(all, "audit.pruned", pruning(all, 12)).slice(12),
      ["bad_mac 13", "forged_pruning 1-12"],
      ["unvouched_pruning 1-12"],
    ],
    [
      "a chain rehashed under a key of the forger's",
      (all) =>
        relinked(
          all.map((one) => (one.seq < 5 ? one : { ...one, key_id: "0123456789abcdef" })),
          4,
        ),
      ["unknown_key 5-12", "rolled_back 12"],
      ["rolled_back 12"],
    ],
    ["a record passed off as removed", (all) => all.with(4, stubOf(all[4])), ["unrecorded_removal 5"]],
    ["a cut-off end", (all) => all.slice(0, 9), ["cut_off 10-12"]],
    ["a removed chain", () => [], ["chain_removed 1-12"]],
  ])("%s", async (_name, tamper, withKey, withPublicKey = withKey) => {
    const store = await signedStore(await sharedSmallStore());
    storeChain(store.path, TRAIL, tamper(store.records));
    const { key, publicKey } = await verdicts(store);
    expect(summary(key)).toEqual(withKey);
    expect(summary(publicKey)).toEqual(withPublicKey);
    expect(key.chains[0]).toMatchObject({ chain: EXECUTIONS, intact_through: 4, vouched_through: 4 });
  });

  test("a store that was rolled back to a backup, and then written to", async () => {
    const backup = await sharedSmallStore();
    const { service, path } = scratchService({ path: copyOf(backup) });
    await logMany(service, 3);
    await service.close();
    const store = await signedStore(path);
    copyFileSync(backup, path);
    expect(summary((await verdicts(store)).publicKey)).toEqual(["cut_off 13-17"]);

    const restored = scratchService({ path: copyOf(backup) });
    await logMany(restored.service, 6);
    for (const report of Object.values(await verdicts({ ...store, path: restored.path }))) {
      expect(summary(report)).toEqual(["rolled_back 17"]);
      expect(report.chains[1]).toMatchObject({ intact_through: 0, vouched_through: 0 });
    }
    expect((await restored.service.verifyChainIntegrity()).notes).toEqual([
      "Without a checkpoint, a cut-off end or a rollback would not show.",
    ]);
  });

  test("records removed after a true pruning are named from where it ended", async () => {
    const { service, path } = scratchService();
    await logMany(service, 3);
    const before = await moment();
    await logMany(service, 6);
    await service.close();
    const tool = trailAt(path);
    await prune(tool, { before });
    await tool.close();
    const store = await signedStore(path);
    storeChain(path, TRAIL, store.records.slice(2));
    for (const report of Object.values(await verdicts(store))) {
      expect(summary(report)).toEqual(["unrecorded_pruning 5-6"]);
      expect(report.chains.at(-1).intact_through).toBe(0);
    }
    storeChain(path, TRAIL, relinked([{ ...store.records[2], seq: 5 }, ...store.records.slice(3)], 0));
    expect(summary((await verdicts(store)).publicKey)).toEqual(["broken_link 5", "cut_off 10-11"]);
  });

  test("a lost audit.erased is one more problem, however many records it named", async () => {
    const { service, path } = scratchService();
    await logMany(service, 200, (index) => ({ principal_id: index % 2 ? "u_b" : "usr_a" }));
    await service.eraseGDPRData("usr_a");
    await service.close();
    const store = await signedStore(path);
    remove(path, CONTROL, 1);
    const { problems } = (await verdicts(store)).key;
    expect(problems).toMatchObject([
      { reason: "unrecorded_erasure", seq: 2, also: { length: 99 } },
      { reason: "chain_removed", chain: CONTROL, seq: 1 },
    ]);
    expect(problems[0].message).toBe(
      "Record 2 of trail:default has had fields removed, and no audit.erased was found that accounts for it. " +
        "The same holds for 99 more (4, 6, 8, 10, 12, ...).",
    );
  });
});

describe("how far the trail is proven", () => {
  test("it is intact up to the first problem, and the checkpoint vouches only for a sound part", async () => {
    const store = await signedStore(await sharedSmallStore());
    const { service } = scratchService({ path: store.path });
    await logMany(service, 4);
    await service.close();
    const { key, publicKey } = await verdicts(store);
    expect(key.notes).toEqual(["Records newer than the checkpoint: 6. A cut among them would not show."]);
    expect(publicKey.notes[0]).toBe(
      "Records newer than the checkpoint: 6. Without the secret key they may be forged.",
    );
    expect(publicKey.chains[1]).toMatchObject({ intact_through: 18, vouched_through: 12 });

    remove(store.path, TRAIL, 15);
    expect((await verdicts(store)).key.chains[1]).toMatchObject({ intact_through: 14, vouched_through: 12 });
    remove(store.path, TRAIL, 7);
    expect((await verdicts(store)).key.chains[1]).toMatchObject({ intact_through: 6, vouched_through: 0 });
  });

  test("a true erasure after the checkpoint is not called a forgery", async () => {
    const store = await signedStore(await sharedSmallStore());
    await eraseSubject(trailAt(store.path), "usr_a");
    const { key, publicKey } = await verdicts(store);
    expect(key.ok).toBe(true);
    expect(summary(publicKey)).toEqual(["unvouched_erasure 2,4,6,8,10"]);
    expect(publicKey.problems[0].message).toMatch(/may be genuine or forged. Verify with a newer checkpoint/);
  });

  test("a checkpoint that cannot be used is the one problem", async () => {
    const path = await sharedSmallStore();
    const tool = trailAt(path);
    await eraseSubject(tool, "usr_a");
    const { all, checkpoint, auditor } = await signedStore(path);
    const heads = checkpoint.heads.map((head) => ({ ...head, seq: head.seq + 1 }));
    const otherKey = keyring({ secretKey: "k".repeat(32) });
    const verdict = async (keys, options) => summary(await verifyExported(all, keys, options));

    expect(await verdict(undefined, { ...auditor, checkpoint: { ...checkpoint, heads } })).toEqual([
      "bad_checkpoint",
    ]);
    expect(await verdict(undefined, { checkpoint, publicKey: otherKey.current.publicKey() })).toEqual([
      "unknown_key",
    ]);
    expect(await verdict(otherKey, { checkpoint })).toContain("unknown_key");
    expect(await verdict(keyring(), { checkpoint: { ...checkpoint, key_id: "other" } })).toEqual([
      "bad_checkpoint",
    ]);
    expect(await verdict(undefined, { checkpoint })).toEqual(["unvouched"]);
    expect(await verdict(undefined, { publicKey: auditor.publicKey })).toEqual(["unvouched"]);
    expect(await verdict(undefined, {})).toEqual(["unvouched"]);
  });

  test("a checkpoint and a public key work as they are saved to a file", async () => {
    const { all, checkpoint, auditor } = await signedStore(await sharedSmallStore());
    const saved = (text) => `\ufeff${text}\n\n`.replaceAll("\n", "\r\n");
    const options = {
      checkpoint: saved(JSON.stringify(checkpoint, null, 2)),
      publicKey: saved(auditor.publicKey),
    };
    expect((await verifyExported(all, undefined, options)).ok).toBe(true);
  });
});

describe("another store with the same key", () => {
  test("its checkpoint is told apart", async () => {
    const [ours, theirs] = [await signedStore(await smallStore()), await signedStore(await smallStore())];
    expect(summary(await verifyStore(trailAt(ours.path), theirs.auditor))).toEqual(["wrong_store"]);
    expect(summary(await verifyExported(ours.all, undefined, theirs.auditor))).toEqual([
      `wrong_store ${EXECUTIONS} 1`,
      "wrong_store 1",
    ]);
  });

  test.each([0, 12])("its chain does not pass for ours, with %i records pruned", async (pruned) => {
    const ours = await signedStore(await smallStore());
    const tool = trailAt(await smallStore());
    if (pruned) await prune(tool, { before: await moment() });
    const theirs = (await exportOf(tool)).filter(({ chain }) => chain !== EXECUTIONS);
    const report = await verifyExported([...ours.all.slice(0, 4), ...theirs], keyring());
    expect(summary(report)).toEqual([pruned ? `wrong_store ${CONTROL} 1` : "wrong_store 1"]);
    expect(report.problems[0].message).toMatch(/sealed in another store than that of execution:default/);
  });

  test("its record does not pass for ours", async () => {
    const [ours, theirs] = [await signedStore(await smallStore()), await signedStore(await smallStore())];
    const report = await verifyExported(ours.records.with(4, theirs.records[4]), keyring());
    expect(summary(report)).toEqual(["broken_link 4-5"]);
  });
});

describe("the lines of an export", () => {
  test.each([
    ["two swapped", (all) => all.with(4, all[5]).with(5, all[4]), []],
    ["one moved far up", (all) => [all[0], all[10], ...all.slice(1, 10), all[11]], []],
    ["one moved to the end", (all) => [...all.slice(1), all[0]], []],
    ["one repeated", (all) => all.toSpliced(8, 0, all[2]), []],
    ["all repeated", (all) => [...all, ...all], []],
    ["newest first", (all) => all.toReversed(), []],
    ["an edited copy inserted", (all) => all.toSpliced(8, 0, { ...all[2], ip: "::1" }), ["edited 3"]],
    ["a number changed", (all) => all.with(4, { ...all[4], seq: 900 }), ["edited 900", "missing 5"]],
    ["an empty digest", (all) => edit(all, 1, (one) => ({ ...one, content_digest: "" })), ["edited 1"]],
    ["a field added", (all) => all.with(4, { ...all[4], approved: true }), ["edited 5"]],
    [
      "one edited after one deleted",
      (all) => all.toSpliced(4, 3, { ...all[5], ip: "::1" }),
      ["edited 6", "missing 5", "missing 7"],
    ],
    ["none", () => [], ["nothing_checked"]],
  ])("%s", async (_name, tamper, expected) => {
    const { records } = await signedStore(await sharedSmallStore());
    expect(summary(await verifyExported(tamper(records), keyring()))).toEqual(expected);
  });

  test("a second record under the same number is no repeat, wherever it stands", async () => {
    const { all, auditor } = await signedStore(await sharedSmallStore());
    const forged = rehashed({ ...all[6], details: "changed" });
    for (const lines of [
      [...all, forged],
      [forged, ...all],
    ])
      expect(summary(await verifyExported(lines, undefined, auditor))).toContain("duplicate 3");
  });
});

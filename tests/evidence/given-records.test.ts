import { createAuditService } from "sealtrail";
import { verifyRecords } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, storeChain, withoutPart } from "./forgery.ts";
import { macOf } from "./independent-verifier.ts";
import {
  CONTROL,
  exportOf,
  keyring,
  logMany,
  sharedSmallStore,
  summary,
  TRAIL,
  trailAt,
  verifyExported,
} from "./trails.ts";

describe("records as a query gives them", () => {
  async function queried() {
    const scratch = scratchService({ path: await sharedSmallStore() });
    await scratch.service.eraseGDPRData("u_b");
    return { ...scratch, records: (await scratch.service.query()).records };
  }

  test("verify one by one, erased ones too, and claim no more than that", async () => {
    const { service, records } = await queried();
    const some = Object.freeze(JSON.parse(JSON.stringify(records.slice(2, 8))));
    expect(await service.verifyChainIntegrity(some)).toMatchObject({
      ok: true,
      checked: 6,
      completeness_checked: false,
      chains: [{ chain: TRAIL, first_seq: 4, last_seq: 9, intact_through: 0, vouched_through: 0 }],
      notes: [expect.stringContaining("Completeness was not checked")],
    });
  });

  test("are named if they were edited, or lost a part unrecorded", async () => {
    const { service, records } = await queried();
    const changed = records
      .with(1, { ...records[1], details: { index: 0 } })
      .with(3, withoutPart(records[3], "actor"));
    expect(summary(await service.verifyChainIntegrity(changed))).toEqual([
      "edited 10",
      "unrecorded_erasure 8",
    ]);
    expect(summary(await service.verifyChainIntegrity([]))).toEqual(["nothing_checked"]);
  });

  test.each([
    [{ mac: "0".repeat(64) }, "forged_erasure 3,5,7,9,11"],
    [{ system: "{" }, "unrecorded_erasure 3,5,7,9,11"],
  ])("are not excused by an audit.erased with %j", async (change, expected) => {
    const { service, path, records } = await queried();
    const [erased] = await exportOf(trailAt(path));
    storeChain(path, CONTROL, [{ ...erased, ...change }]);
    expect(summary(await service.verifyChainIntegrity(records))).toEqual([expected]);
  });

  test("may be streamed newest first with their audit.erased, and no store", async () => {
    const records = (await exportOf(trailAt((await queried()).path))).toReversed();
    expect((await verifyRecords({ records, complete: false }, keyring())).problems).toEqual([]);
  });

  test("are not vouched for by a checkpoint, nor held against it", async () => {
    const { service } = await queried();
    const { records } = await service.query({ principal_id: "usr_a" });
    const auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    expect(summary(await verifyRecords({ records, complete: false }, undefined, auditor))).toEqual([
      "unvouched",
    ]);
  });

  test("are taken by the service for a whole export if a checkpoint comes with them", async () => {
    const { service, path, records } = await queried();
    const auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    const whole = (await exportOf(trailAt(path))).toReversed();
    expect(await service.verifyChainIntegrity(whole, auditor)).toMatchObject({
      ok: true,
      completeness_checked: true,
    });
    const report = await service.verifyChainIntegrity(records, auditor);
    expect(report.ok).toBe(false);
    expect(report.notes.at(-1)).toMatch(/taken for a whole export/);
  });
});

test("what is no record is named by its position, and the rest is still checked", async () => {
  const records = await exportOf(trailAt(await sharedSmallStore()));
  const cycle = { ...records[0] };
  cycle.details = cycle;
  const odd = [null, "text", { ...records[0], seq: "1" }, { ...records[0], hash: 5 }, cycle];
  const report = await verifyExported([...odd, ...records], keyring());
  expect(report.checked).toBe(16);
  expect(report.problems.map(({ reason, message }) => `${reason}: ${message}`)).toEqual([
    ...odd.map((_, index) => `unreadable: Item ${index + 1} is not a Sealtrail record.`),
  ]);
});

test.each([true, false])(
  "a long list, complete: %s, lets the event loop turn and can be stopped",
  async (complete) => {
    const { service, path } = scratchService();
    await logMany(service, 2500);
    const records = await exportOf(trailAt(path));
    const stop = new AbortController();
    const verifying = verifyRecords({ records, complete }, keyring(), { signal: stop.signal });
    setImmediate(() => stop.abort());
    await expect(verifying).rejects.toMatchObject({ name: "AbortError" });
    const progress = [];
    await verifyRecords({ records, complete }, keyring(), { onProgress: (count) => progress.push(count) });
    expect(progress.at(-1)).toBeGreaterThan(1900);
  },
);

test("gaps and runs that never stopped are facts, and not tampering", async () => {
  const { service } = scratchService({
    path: await sharedSmallStore(),
    queue: { maxRecords: 5 },
    spool: false,
  });
  await service.flush();
  await logMany(service, 20).catch(() => {});
  await logMany(service, 1);
  expect(await service.verifyChainIntegrity()).toMatchObject({
    ok: true,
    gaps: [{ chain: TRAIL, reason: "queue_full", dropped: 15 }],
    unstopped_runs: [{ chain: TRAIL, seq: 13, started: expect.stringMatching(/Z$/) }],
  });
});

test("a write-only sink's runs verify together, with records that were offered twice", async () => {
  const records = [];
  let auditor = {};
  for (let run = 0; run < 2; run++) {
    const sink = { append: async (batch) => void records.push(...batch, ...batch) };
    const service = createAuditService({ sink, secretKey: SECRET_KEY, spool: false });
    await logMany(service, 3);
    auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    await service.close();
  }
  const report = await verifyExported(records, undefined, auditor);
  const { chain } = records.at(-1);
  expect(report.ok).toBe(true);
  expect(Object.fromEntries(report.chains.map((one) => [one.chain, one.vouched_through]))).toEqual({
    [records[0].chain]: 0,
    [chain]: 3,
  });
  const cut = records.filter((record) => record.chain !== chain || record.seq < 3);
  expect(summary(await verifyExported(cut, undefined, auditor))).toEqual([`cut_off ${chain} 3`]);
});

test("a record that a write-only sink refused is a gap, where a sealed audit.gap names it", async () => {
  const records = [];
  const sink = { append: async (batch) => void records.push(...batch) };
  const service = createAuditService({ sink, secretKey: SECRET_KEY, spool: false });
  await logMany(service, 3);
  await service.close();
  const { chain, time } = records[1];
  const system = { reason: "refused", dropped: 1, from: time, to: time, chain, seq: 2 };
  const { seq, hash } = records.at(-1);
  const gap = rehashed({
    ...records.at(-1),
    kind: "system",
    action: "audit.gap",
    system,
    seq: seq + 1,
    prev_hash: hash,
  });
  const holed = records.toSpliced(1, 1);
  expect(summary(await verifyExported([...holed, gap], keyring()))).toContain(`missing ${chain} 2`);
  expect(
    await verifyExported([...holed, { ...gap, mac: macOf(SECRET_KEY, gap.hash) }], keyring()),
  ).toMatchObject({
    problems: [],
    gaps: [{ reason: "refused", dropped: 1 }],
  });
});

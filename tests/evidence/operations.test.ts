import { prune, takeCheckpoint, verdictOf, verifyNdjson, verifyStore } from "sealtrail/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startReceiver } from "../forward/receiver.ts";
import { newTarget, serviceOn } from "../postgres/fixtures.ts";
import { describePostgres, runSqlAt } from "../support/postgres.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, storeChain, withSystemRecord } from "./forgery.ts";
import { macOf } from "./independent-verifier.ts";
import {
  CONTROL,
  EXECUTIONS,
  exportOf,
  formatOneStore,
  keyring,
  logMany,
  moment,
  NEW_KEY,
  ORDER,
  sharedSmallStore,
  summary,
  TRAIL,
  textOf,
  trailAt,
  verifyExported,
} from "./trails.ts";

const chainOf = async (trail, name) => (await exportOf(trail)).filter(({ chain }) => chain === name);
const verdict = async (service, options?) => summary(await service.verifyChainIntegrity(undefined, options));

/** `cut` deletes the trail's records after a number, as a failover to a replica that lagged does. */
async function survivesFailover(service, cut) {
  await logMany(service, 5);
  const checkpoint = [await service.checkpoint()];
  await logMany(service, 4);
  checkpoint.push(await service.checkpoint());
  await cut(7);
  await logMany(service, 1);
  expect(await verdict(service, { checkpoint })).toEqual(["break 8", "cut_off 10"]);
  await expect(service.applyRetentionPolicy()).rejects.toMatchObject({ reason: "tampered" });

  expect(await service.acknowledge({ ...ORDER, checkpoint })).toMatchObject({ problem_count: 2 });
  await logMany(service, 6);
  checkpoint.push(await service.checkpoint());
  for (const options of [{ checkpoint }, { checkpoint, publicKey: service.publicKey() }]) {
    expect(await service.verifyChainIntegrity(undefined, options)).toMatchObject({
      problems: [],
      acknowledged: [
        { reason: "break", acknowledgement: ORDER },
        { reason: "rolled_back", seq: 10 },
      ],
      checkpoints: [{ holds: true }, { holds: false }, { holds: true }],
    });
  }
  expect(await service.acknowledge({ ...ORDER, checkpoint })).toEqual({ problems: [], problem_count: 0 });

  await moment();
  expect((await service.applyRetentionPolicy()).pruned).toBeGreaterThan(10);
  expect(await service.verifyChainIntegrity(undefined, { checkpoint })).toMatchObject({
    problems: [],
    acknowledged: { length: 2 },
  });
}

const retention = { maxAgeDays: 1e-9 };

describePostgres("on PostgreSQL", (postgres) => {
  test("verification and pruning go on after a failover is acknowledged", () => {
    const target = newTarget(postgres);
    const cut = (seq) => runSqlAt(postgres.url, `DELETE FROM ${target.schema}.audit_log WHERE seq > ${seq}`);
    return survivesFailover(serviceOn(target, { retention }), cut);
  });
});

describe("an acknowledgement", () => {
  test("lets verification and pruning go on after a failover", () => {
    const { service, path } = scratchService({ retention });
    return survivesFailover(service, (seq) => runSql(path, "DELETE FROM audit_log WHERE seq > ?", seq));
  });

  test("names exactly what was found, and any other finding still fails", async () => {
    const path = await sharedSmallStore();
    const trail = trailAt(path);
    const records = await chainOf(trail, TRAIL);
    const damaged = records.with(2, { ...records[2], details: "edited" }).toSpliced(5, 1);
    storeChain(path, TRAIL, damaged);
    const { service } = scratchService({ path, instance: "other" });
    expect(summary(await service.acknowledge(ORDER))).toEqual(["edited 3", "missing 6"]);
    expect(await verdict(service)).toEqual([]);
    const proof = await textOf(trail, { proof: true, selection: { principal_id: "usr_a" } });
    const publicKey = service.publicKey();
    expect((await verifyNdjson({ chunks: [proof], complete: true }, undefined, { publicKey })).ok).toBe(true);
    expect(summary(await service.verifyChainIntegrity([damaged[2]]))).toEqual(["edited 3"]);

    for (const [changed, expected] of [
      [damaged.with(2, { ...records[2], details: "again" }), ["edited 3"]],
      [damaged.toSpliced(5, 1), ["missing 6-7"]],
      [damaged.slice(0, -2), ["cut_off 11-12"]],
    ]) {
      storeChain(path, TRAIL, changed);
      expect(await verdict(service)).toEqual(expected);
    }

    const [acknowledgement] = await chainOf(trail, CONTROL);
    acknowledgement.system.findings[1].through = 7;
    storeChain(path, TRAIL, damaged.toSpliced(5, 1));
    storeChain(path, CONTROL, [rehashed(acknowledgement)]);
    expect(await verdict(service)).toEqual([`bad_mac ${CONTROL} 1`, "edited 3", "missing 6-7"]);
  });

  test("needs who and why, and is refused for another store's checkpoint", async () => {
    const { service } = scratchService();
    await expect(service.acknowledge({ by: "ops" })).rejects.toThrow(/reason: is required/);
    const checkpoint = await takeCheckpoint(trailAt(await sharedSmallStore()));
    await expect(service.acknowledge({ ...ORDER, checkpoint })).rejects.toThrow(
      /Nothing was acknowledged.*another store/,
    );
  });
});

test("a chain that is cut off or removed shows with the secret key alone, once another writer has gone on", async () => {
  const path = await sharedSmallStore();
  const trail = trailAt(path);
  const records = await chainOf(trail, TRAIL);
  const { hash, seq } = records.at(-1);
  const { service } = scratchService({ path, instance: "other" });
  await service.close();
  const linked = withSystemRecord(await chainOf(trail, "trail:other"), "audit.heads", {
    heads: [{ chain: TRAIL, seq, hash }],
  });
  storeChain(
    path,
    "trail:other",
    linked.map((one) => ({ ...one, mac: macOf(SECRET_KEY, one.hash) })),
  );
  expect(summary(await verifyStore(trail))).toEqual([]);

  storeChain(path, TRAIL, []);
  expect(summary(await verifyStore(trail))).toEqual(["chain_removed 1-12"]);
  storeChain(path, TRAIL, records.slice(0, 9));
  expect(summary(await verifyStore(trail))).toEqual(["cut_off 10-12"]);
  expect(verdictOf(await verifyExported(await exportOf(trail), keyring()))).toBe("unverified");
  await logMany(scratchService({ path }).service, 5);
  expect(summary(await verifyStore(trail))).toEqual(["rolled_back 12"]);
});

describe("a retired key", () => {
  const OLD_ID = keyring().current.id;
  const rotated = { secretKey: NEW_KEY, previousKeys: [SECRET_KEY] };

  async function retired() {
    const path = await sharedSmallStore();
    const old = trailAt(path);
    await prune(old, { before: await moment(), filter: { target: { id: "invoice-4" } } });
    const checkpoint = await takeCheckpoint(old);
    const { service } = scratchService({ path, ...rotated });
    await service.hold({ tenant_id: "globex", ...ORDER });
    expect(await service.retireKey(OLD_ID, ORDER)).toEqual({ key_id: OLD_ID, retired_now: true });
    await service.close();
    return { path, checkpoint };
  }

  test("is no longer needed, for the store, an export, a checkpoint or single records", async () => {
    const { path, checkpoint } = await retired();
    const { service } = scratchService({ path, secretKey: NEW_KEY });
    await service.eraseGDPRData("u_b");
    const both = [await service.checkpoint(), checkpoint];
    expect(await service.verifyChainIntegrity(undefined, { checkpoint: both })).toMatchObject({
      problems: [],
      checkpoints: [{ holds: true, key_id: OLD_ID }, { holds: true }],
    });
    expect(
      summary(await verifyExported(await exportOf(trailAt(path)), keyring({ secretKey: NEW_KEY }))),
    ).toEqual([]);
    const { records } = await service.query();
    expect(summary(await service.verifyChainIntegrity(records))).toEqual([]);
    expect(
      summary(await service.verifyChainIntegrity([rehashed({ ...records[0], outcome: "denied" })])),
    ).toEqual(["unvouched 11"]);
    expect(await service.retireKey(OLD_ID, ORDER)).toMatchObject({ retired_now: false });
    runSql(path, "DELETE FROM audit_state WHERE name LIKE 'tree/%'");
    await expect(service.checkpoint()).resolves.toMatchObject({ v: 2 });
  });

  test("forges nothing, even while it is still listed", async () => {
    const { path } = await retired();
    const trail = trailAt(path, rotated);
    const records = await chainOf(trail, TRAIL);
    const sealed = (record) => ({ ...record, mac: macOf(SECRET_KEY, record.hash) });
    const last = records.at(-1);
    const added = sealed(rehashed({ ...records[2], seq: last.seq + 1, prev_hash: last.hash }));
    for (const [changed, expected] of [
      [
        records.with(4, sealed(rehashed({ ...records[4], details: "changed" }))),
        `rolled_back ${last.seq - 1}`,
      ],
      [[...records, added], `retired_key ${added.seq}`],
    ]) {
      storeChain(path, TRAIL, changed);
      expect(summary(await verifyStore(trail))).toEqual([expected]);
    }
  });

  test("must be a previous one, of a trail that verifies", async () => {
    const path = await sharedSmallStore();
    const { service } = scratchService({ path, ...rotated });
    await expect(service.retireKey(keyring(rotated).current.id, ORDER)).rejects.toThrow("is the current one");
    await expect(service.retireKey("0".repeat(16), ORDER)).rejects.toThrow(`previous keys (${OLD_ID})`);
    runSql(path, "DELETE FROM audit_log WHERE seq = 5");
    await expect(service.retireKey(OLD_ID, ORDER)).rejects.toMatchObject({ reason: "tampered" });
    expect((await trailAt(path).reader.state(`key/${OLD_ID}`)).get(`key/${OLD_ID}`)).toBe("active");
  });
});

test("what a forwarder delivered is intact with a repeated batch, by time, and newest first", async () => {
  const { service } = scratchService({ path: await sharedSmallStore() });
  await service.eraseGDPRData("u_b");
  const auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
  const receiver = await startReceiver();
  const forwarder = service.forward({ name: "siem", executions: true, url: receiver.url, format: "ndjson" });
  onTestFinished(() => forwarder.stop());
  await vi.waitFor(() => expect(receiver.accepted).toHaveLength(18), { timeout: 20_000 });
  const { accepted } = receiver;
  const byTime = accepted.toSorted((a, b) => a.id.localeCompare(b.id));
  for (const lines of [[...accepted, ...receiver.requests[0].records], byTime, byTime.toReversed()]) {
    expect(await verifyExported(lines, keyring())).toMatchObject({ problems: [], checked: 18 });
    expect(await verifyExported(lines, undefined, auditor)).toMatchObject({ problems: [], checked: 18 });
  }
});

test("a copy with two histories fails, and names a failover as a cause", async () => {
  const chain = await chainOf(trailAt(await sharedSmallStore()), TRAIL);
  const [one, other] = ["a", "b"].map((run_id) => {
    const last = withSystemRecord(chain, "audit.stopped", { run_id }).at(-1);
    return { ...last, mac: macOf(SECRET_KEY, last.hash) };
  });
  const hint = expect.arrayContaining([expect.stringContaining("through a failover")]);
  expect((await verifyExported([...chain, one, one], keyring())).notes).not.toEqual(hint);
  expect(await verifyExported([...chain, one, other], keyring())).toMatchObject({
    problems: [{ reason: "duplicate" }],
    notes: hint,
  });
});

test("a copy without executions, as a forwarder makes by default, is intact though a sealed head names them", async () => {
  const trail = trailAt(await sharedSmallStore());
  const { chain, seq, hash } = (await chainOf(trail, EXECUTIONS)).at(-1);
  const linked = withSystemRecord(await chainOf(trail, TRAIL), "audit.heads", {
    heads: [{ chain, seq, hash }],
  });
  const report = await verifyExported(
    linked.map((one) => ({ ...one, mac: macOf(SECRET_KEY, one.hash) })),
    keyring(),
  );
  expect(report).toMatchObject({
    problems: [],
    notes: expect.arrayContaining([expect.stringContaining("has none")]),
  });
});

test("a checkpoint of 0.1.0 holds after migration, and says that it cannot prove a chain past a removal", async () => {
  const { path, keys, checkpoint: old } = formatOneStore();
  const { service } = scratchService({ path, ...keys });
  await logMany(service, 1);
  const [before] = (await service.verifyChainIntegrity(undefined, { checkpoint: old })).checkpoints;
  await prune(trailAt(path, keys), { before: await moment(), filter: { action: "POST /payouts" } });
  const options = { checkpoint: [old, await service.checkpoint()], publicKey: service.publicKey() };
  const { problems, checkpoints } = await service.verifyChainIntegrity(undefined, options);
  expect(problems).toEqual([]);
  expect(checkpoints[0]).toMatchObject({ holds: true, message: expect.stringContaining("It has no roots") });
  expect(checkpoints[0].proven).toBeLessThan(before.proven);
});

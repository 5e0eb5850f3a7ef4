import { createHash } from "node:crypto";
import { eraseSubject, prune, purgeTenant, retireKey, takeCheckpoint } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { rehashed, withoutPart } from "../evidence/forgery.ts";
import { derive, macOf, verifyExport, verifyProof } from "../evidence/independent-verifier.ts";
import {
  auditorOf,
  execute,
  exportOf,
  logMany,
  moment,
  NEW_KEY,
  ORDER,
  TRAIL,
  trailAt,
} from "../evidence/trails.ts";
import { KEYS } from "../release/history.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { oldSqlite, saidOf } from "./stores.ts";

const AWKWARD = { 10: "\0\ud83d\u2028é😀", 9: [1e21, 1e-7, -0, null], "\uffff": {}, "😀": '"\\', "": true };
const toText = (lines) => lines.map((line) => JSON.stringify(line)).join("\n");
const changing = (lines, line, change) => lines.map((one) => (one === line ? change : one));
const stubOf = ({ chain, seq, hash }) => ({ chain, seq, hash, removed: true });

/** A pruned start, stubs, erased parts, the fields of version 2, and a key that was rotated and retired. */
async function eventfulStore() {
  const { service: old, path } = scratchService();
  await logMany(old, 3);
  const before = await moment();
  await logMany(old, 9, (index) => ({
    principal_id: undefined,
    principal: { id: index === 8 ? "usr_a" : "u_b", name: "Kim", via: { id: "s_2", type: "support" } },
    targets: [{ type: "team", id: "t_1" }],
    tenant_id: index < 6 ? "acme" : "globex",
    details: AWKWARD,
  }));
  await logMany(old, 2, () => ({ tenant_id: "gone" }));
  await execute(old, "u_b", { tenant_id: "acme" });
  await old.close();
  const trail = trailAt(path, { secretKey: NEW_KEY, previousKeys: [SECRET_KEY] });
  await prune(trail, { before, ...ORDER });
  const earlier = await takeCheckpoint(trail);
  await purgeTenant(trail, "gone", ORDER);
  await eraseSubject(trail, "usr_a");
  await retireKey(trail, derive(SECRET_KEY, "key-id", 8).toString("hex"), ORDER);
  return { trail, earlier, ...(await auditorOf(trail)) };
}

describe("the independent verifier", () => {
  test("accepts version 1, and both versions in a migrated store", async () => {
    const store = await oldSqlite();
    const { records, checkpoint } = store.said;
    const secrets = [KEYS.secretKey, ...KEYS.previousKeys];
    const service = store.service();
    const publicKey = service.publicKey();
    expect(verifyExport(toText(records), checkpoint, publicKey)).toBe(records.length);
    const broken = saidOf("broken");
    expect(() => verifyExport(toText(broken.records), broken.checkpoint, publicKey)).toThrow("break");
    await service.log({ action: "invoice.paid", principal: { id: "u_kept", name: "Kim" } });
    await service.eraseGDPRData("u_later");
    await service.close();
    const lines = await exportOf(store.trail());
    expect(new Set(lines.map(({ v }) => v))).toEqual(new Set([1, 2]));
    expect(verifyExport(toText(lines), checkpoint, publicKey, secrets)).toBe(lines.length);
    expect(verifyExport(toText(lines), await takeCheckpoint(store.trail()), publicKey)).toBe(lines.length);
  });

  test("accepts version 2 in any order, and rejects tampering", async () => {
    const { trail, earlier, checkpoint, publicKey } = await eventfulStore();
    const lines = await exportOf(trail);
    const verify = (all, secrets?, signed = checkpoint) =>
      verifyExport(toText(all), signed, publicKey, secrets);
    const stub = lines.find(({ removed }) => removed);
    const count = lines.filter(({ removed }) => !removed).length;
    expect([
      verify(lines),
      verify([...lines, ...lines].reverse(), [NEW_KEY]),
      verify(lines, [NEW_KEY], earlier),
    ]).toEqual([count, count, count]);

    const at = (seq) => lines.find((line) => line.chain === TRAIL && line.seq === seq);
    const edited = rehashed({ ...at(6), outcome: "denied" });
    const last = lines.findLast(({ chain }) => chain === TRAIL);
    for (const [tampered, fault] of [
      [changing(lines, at(6), { ...at(6), via: { id: "s_3" } }), "6: wrong digest"],
      [changing(lines, at(6), { ...at(6), outcome: "denied" }), "6: wrong hash"],
      [changing(lines, at(6), edited), "7: broken link"],
      [[...lines, edited], "6: two hashes"],
      [changing(lines, at(6), withoutPart(at(6), "actor")), "6: erased without a record"],
      [changing(lines, at(6), stubOf(at(6))), "6: removed without a record"],
      [changing(lines, stub, { ...stub, hash: edited.hash }), "not the removed records"],
      // Nothing but the root commits to the record before a stub.
      [changing(lines, at(stub.seq - 1), rehashed({ ...at(stub.seq - 1), outcome: "denied" })), "wrong root"],
      [changing(lines, last, rehashed({ ...last, severity: "error" })), "not the signed record"],
      [lines.filter((line) => line !== at(6)), "7: out of sequence"],
      [lines.filter((line) => line !== at(5)), "start is missing"],
      [lines.filter((line) => line !== last), "cut off"],
      [lines.filter(({ chain }) => !chain.startsWith("execution")), "execution:default: removed"],
    ])
      expect(() => verify(tampered), fault).toThrow(fault);
    const late = rehashed({ ...last, seq: last.seq + 1, prev_hash: last.hash });
    expect(() =>
      verify([...lines, { ...late, mac: macOf(SECRET_KEY, late.hash) }], [NEW_KEY, SECRET_KEY]),
    ).toThrow("retired key");
    expect(() => verify(changing(lines, lines[0], { ...lines[0], mac: last.mac }), [NEW_KEY])).toThrow(
      "wrong mac",
    );
    expect(() => verify(lines, undefined, { ...checkpoint, heads: [] })).toThrow("wrong signature");
  });

  test("accepts a proof, and rejects tampering", async () => {
    const { trail, earlier, publicKey } = await eventfulStore();
    const selection = { tenant_id: "acme", kind: ["event", "execution"] };
    const lines = await exportOf(trail, { proof: true, selection, checkpoints: earlier });
    const verify = (all, checkpoints = [earlier]) => verifyProof(toText(all), publicKey, checkpoints);
    expect(verify(lines).map(({ tenant_id }) => tenant_id)).toEqual(Array(8).fill("acme"));

    const record = lines.find(({ kind }) => kind === "event");
    const cover = lines.find(({ subtrees }) => subtrees);
    const statement = lines.at(-1);
    const leaf = createHash("sha256")
      .update(Buffer.from(`00${record.hash}`, "hex"))
      .digest("hex");
    const hidden = { chain: record.chain, from: record.seq, through: record.seq, subtrees: [leaf] };
    for (const [tampered, fault] of [
      [changing(lines, record, { ...record, details: 1 }), "wrong digest"],
      [changing(lines, record, rehashed({ ...record, details: 1 })), "wrong root"],
      [changing(lines, record, withoutPart(record, "content")), "not the stated records"],
      [changing(lines, record, hidden), "not the stated records"],
      [lines.filter((line) => line !== record), "out of sequence"],
      [changing(lines, cover, { ...cover, subtrees: cover.subtrees.with(0, leaf) }), "wrong root"],
      [changing(lines, cover, { ...cover, subtrees: [...cover.subtrees, leaf] }), "wrong cover"],
      [changing(lines, statement, { ...statement, filter: {} }), "wrong signature"],
      [lines.slice(0, -1), "not a whole proof"],
    ])
      expect(() => verify(tampered), fault).toThrow(fault);
    const other = await eventfulStore();
    expect(() => verify(lines, [other.earlier])).toThrow("rewritten");
  });
});

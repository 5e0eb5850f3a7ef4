import { prune, takeCheckpoint, toNdjson } from "sealtrail/internal";
import { createHmac, createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, relinked, withoutPart, withSystemRecord } from "./forgery.ts";
import { derive, envelopeText, partText, verifyExport } from "./independent-verifier.ts";
import {
  execute,
  exportOf,
  keyring,
  logMany,
  moment,
  NEW_KEY,
  smallStore,
  trailAt,
  verifyExported,
} from "./trails.ts";

const page = readFileSync(new URL("../../docs/format.md", import.meta.url), "utf8");
const section = (heading) => page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`));
const block = (heading) => section(heading).match(/^```\w+\n(.*?)\n```$/ms)[1];
const tableRows = (heading) =>
  section(heading)
    .match(/^\| `.*/gm)
    .map((row) => row.split("|").slice(1));
const namesIn = (cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

describe("the page's test vectors", () => {
  const lines = block("Its keys and texts").split("\n");
  const values = Object.fromEntries(lines.map((line) => line.match(/^(.*?): +(.*)/).slice(1)));
  const record = JSON.parse(block("A sealed record"));
  const keys = keyring({ secretKey: values.secret });
  const publicKey = block("The public key");

  test("agree with each other", () => {
    expect(values).toMatchObject({
      "key id": record.key_id,
      "record key": derive(values.secret, "record").toString("hex"),
      envelope: envelopeText(record),
      actor: partText(record, "actor"),
      content: partText(record, "content"),
    });
    expect(rehashed(record)).toEqual(record);
    const recordKey = Buffer.from(values["record key"], "hex");
    expect(createHmac("sha256", recordKey).update(record.hash).digest("hex")).toBe(record.mac);
    const key = Buffer.from(`302e020100300506032b657004220420${values["checkpoint seed"]}`, "hex");
    const derived = createPublicKey(createPrivateKey({ key, format: "der", type: "pkcs8" }));
    expect(derived.equals(createPublicKey(publicKey))).toBe(true);
  });

  test("are accepted by Sealtrail and by the independent verifier", async () => {
    const exported = block("The export after its erasure");
    const records = exported.split("\n").map((line) => JSON.parse(line));
    const checkpoint = block("The checkpoint of that export");
    expect(records[0]).toEqual(withoutPart(withoutPart(record, "actor"), "content"));
    expect(keys.current.publicKey().trim()).toBe(publicKey);
    expect((await verifyExported([record], keys)).ok).toBe(true);
    expect((await verifyExported(records, keys, { checkpoint })).ok).toBe(true);
    expect((await verifyExported(records, undefined, { checkpoint, publicKey })).ok).toBe(true);
    expect(verifyExport(exported, JSON.parse(checkpoint), publicKey, [values.secret])).toBe(2);
  });
});

test("the page's tables, columns and query are those of a real store", async () => {
  const path = await smallStore();
  const columnsOf = (table) =>
    runSql(path, "SELECT name FROM pragma_table_info(?) ORDER BY 1", table).map(({ name }) => name);
  const listed = (heading) =>
    tableRows(heading)
      .flatMap(([cell]) => namesIn(cell))
      .sort();
  const tables = runSql(path, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1");
  expect(listed("Tables")).toEqual(tables.map(({ name }) => name));
  for (const [table, columns] of tableRows("Tables").slice(1)) {
    expect(namesIn(columns).sort()).toEqual(columnsOf(namesIn(table)[0]));
  }
  expect(listed("The columns of `audit_entries`")).toEqual(columnsOf("audit_entries"));
  expect(listed("The view `audit_records`")).toEqual(columnsOf("audit_records"));
  expect(runSql(path, block("The view `audit_records`"))).toHaveLength(10);
});

describe("the independent verifier", () => {
  const AWKWARD = { 10: "\0\ud83d\u2028é😀", 9: [1e21, 1e-7, -0, null], "\uffff": {}, "😀": '"\\', "": true };

  async function eventfulExport() {
    const { service: old, path } = scratchService();
    await logMany(old, 3);
    const before = await moment();
    await logMany(old, 4, (index) => ({ principal_id: index % 2 ? "u_b" : "usr_a", details: AWKWARD }));
    await execute(old);
    await old.close();
    const keys = { secretKey: NEW_KEY, previousKeys: [SECRET_KEY] };
    const { service } = scratchService({ path, ...keys });
    await logMany(service, 2, () => ({ principal_id: "u_b", target: { type: "user", id: "usr_a" } }));
    await service.eraseGDPRData("usr_a");
    const tool = trailAt(path, keys);
    await prune(tool, { before });
    await service.close();
    const checkpoint = await takeCheckpoint(tool);
    const records = await exportOf(tool);
    const verify = (trail, secrets?, signed = checkpoint) =>
      verifyExport(toNdjson([...records.slice(0, 2), ...trail]), signed, service.publicKey(), secrets);
    return { trail: records.slice(2), verify, checkpoint };
  }

  test("accepts a real export with erasures, a pruning and a rotation", async () => {
    const { trail, verify } = await eventfulExport();
    expect(trail[0].seq).toBe(5);
    expect(trail.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["audit.erased", "audit.pruned"]),
    );
    expect(new Set(trail.map(({ key_id }) => key_id)).size).toBe(2);
    expect(verify(trail)).toBe(13);
    expect(verify(trail, [NEW_KEY, SECRET_KEY])).toBe(13);
  });

  test("rejects tampered ones", async () => {
    const { trail, verify, checkpoint } = await eventfulExport();
    const changed = trail.with(1, { ...trail[1], details: "changed" });
    const erased = trail.with(1, withoutPart(trail[1], "actor"));
    const pruned = { seq: 5, hash: trail[0].hash, store_id: checkpoint.store_id };
    for (const [tampered, fault] of [
      [changed, "6: wrong digest"],
      [trail.with(1, { ...trail[1], outcome: "denied" }), "6: wrong hash"],
      [trail.toSpliced(1, 1), "7: out of sequence"],
      [changed.with(1, rehashed(changed[1])), "7: broken link"],
      [relinked(changed, 1), "15: not the signed record"],
      [erased, "erased without a record"],
      [withSystemRecord(erased, "audit.erased", { actor: [6], content: [] }), "erased without a record"],
      [trail.slice(1), "start is missing"],
      [withSystemRecord(trail, "audit.pruned", pruned).slice(1), "start is missing"],
      [withSystemRecord(trail, "audit.break", {}), "16: break"],
      [trail.slice(0, -1), "cut off"],
      [[], "removed"],
    ]) {
      expect(() => verify(tampered)).toThrow(fault);
    }
    expect(() => verify(relinked(changed, 1), [NEW_KEY, SECRET_KEY])).toThrow("6: wrong mac");
    expect(() => verify(trail, undefined, { ...checkpoint, time: "" })).toThrow("wrong signature");
  });
});

test("the docs explain every reason that a problem can have", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const declared = [
    read("packages/core/src/verification/report.ts").match(/type ProblemReason =[^;]*/)[0],
    read("packages/core/src/seal/seal.ts").match(/reason: "unsealed" \|[^;]*/)[0],
  ];
  const reasons = [...declared.join().matchAll(/(?<!\[)"(\w+)"/g)].map(([, reason]) => reason);
  const [table] = read("docs/evidence.md").match(/^\| `edited`.*?\n\n/ms);
  const explained = table.split("\n").flatMap((row) => namesIn(row.split("|")[1] ?? ""));
  expect(explained.sort()).toEqual(reasons.sort());
});

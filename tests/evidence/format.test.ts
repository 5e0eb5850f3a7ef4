import { createHmac, createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { verifyNdjson } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { rehashed, withoutPart } from "./forgery.ts";
import { derive, envelopeText, partText, verifyExport } from "./independent-verifier.ts";
import { keyring, smallStore, verifyExported } from "./trails.ts";

const page = readFileSync(new URL("../../docs/internals/format.md", import.meta.url), "utf8");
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

  test("include a proof that Sealtrail accepts", async () => {
    const report = await verifyNdjson({ chunks: [block("A proof")], complete: true }, undefined, {
      publicKey,
    });
    expect(report).toMatchObject({ ok: true, proof: { filter: { tenant_id: "acme" }, records: 1 } });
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
    const shared = table.includes("audit_steps") ? columnsOf("audit_log") : [];
    expect([...shared, ...namesIn(columns)].sort()).toEqual(columnsOf(namesIn(table)[0]));
  }
  expect(listed("The columns of `audit_log`")).toEqual(columnsOf("audit_log"));
  expect(listed("The view `audit_records`")).toEqual(columnsOf("audit_records"));
  expect(runSql(path, block("The view `audit_records`"))).toHaveLength(10);
});

test("the docs explain every reason that a problem can have", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const declared = [
    read("packages/core/src/verify/report.ts").match(/type ProblemReason =[^;]*/)[0],
    read("packages/core/src/format/seal.ts").match(/reason: "unsealed" \|[^;]*/)[0],
  ];
  const reasons = [...declared.join().matchAll(/(?<!\[)"(\w+)"/g)].map(([, reason]) => reason);
  const [table] = read("docs/reference/verification.md").match(/^\| `edited`.*/ms);
  const explained = table.split("\n").flatMap((row) => namesIn(row.split("|")[1] ?? ""));
  expect(explained.sort()).toEqual(reasons.sort());
});

import { takeCheckpoint, verifyStore } from "sealtrail/internal";
import { expect, test } from "vitest";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { hashOf } from "./independent-verifier.ts";
import {
  copyOf,
  EXECUTIONS,
  exportOf,
  hideFromIndex,
  logMany,
  smallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const FIFTH = `WHERE chain = '${TRAIL}' AND seq = 5`;
const SEALED = /^(chain|seq|envelope|actor.*|content.*|.*hash|mac|key_id)$/;

function runScript(path, sql) {
  const db = openSqlite(path);
  db.exec(sql);
  db.close();
}

async function verifyAfter(original, sql) {
  const path = copyOf(original);
  runScript(path, sql);
  const trail = trailAt(path);
  return verifyStore(trail).finally(() => trail.close());
}

/** Adds a copy of the fifth row with some columns changed. */
const insertCopy = (changes) => `
  CREATE TEMP TABLE copied AS SELECT * FROM audit_entries ${FIFTH};
  UPDATE copied SET ${changes};
  INSERT INTO audit_entries SELECT * FROM copied`;

const LOOSEN = `
  DROP VIEW audit_records;
  CREATE TABLE loose (${Object.keys(COLUMNS)});
  INSERT INTO loose SELECT * FROM audit_entries;
  DROP TABLE audit_entries;
  ALTER TABLE loose RENAME TO audit_entries;`;

test("every index column is checked against the seal", async () => {
  const path = await smallStore();
  const columns = Object.keys(COLUMNS).filter((name) => !SEALED.test(name));
  expect(columns).toContain("principal_id");
  for (const column of columns) {
    const report = await verifyAfter(path, `UPDATE audit_entries SET ${column} = 7 ${FIFTH}`);
    expect(summary(report), column).toEqual(["edited_column 5"]);
    expect(report.problems[0].message).toContain(` ${column} `);
  }
});

test.each([
  [
    "a NUL that hides a record from its principal's query",
    "principal_id = principal_id || char(0)",
    "edited_column 5",
  ],
  ["a NUL in the kind", "kind = kind || char(0) || 'x'", "edited_column 5"],
  ["the largest integer", "time = 9223372036854775807", "edited_column 5"],
  ["an envelope that is no JSON", "envelope = '{'", "edited 5"],
  ["an envelope that is null", "envelope = 'null'", "edited 5"],
  ["no envelope", "envelope = NULL", "edited 5"],
  ["an actor that is a number", "actor = '5'", "edited 5"],
  ["content nested 100,000 deep", "content = printf('%.*c%.*c', 100000, '[', 100000, ']')", "edited 5"],
  ["a changed mac", "mac = 'x'", "bad_mac 5"],
])("%s is named", async (_name, change, expected) => {
  const report = await verifyAfter(await smallStore(), `UPDATE audit_entries SET ${change} ${FIFTH}`);
  expect(summary(report)).toEqual([expected]);
});

test.each([
  ["a chain that is no UTF-8", insertCopy("chain = CAST(x'74ff' AS TEXT)")],
  ["a chain with a NUL", insertCopy("chain = chain || char(0)")],
  ["an empty chain", insertCopy("chain = ''")],
  ["a negative number", insertCopy("seq = -1")],
  ["the largest number", insertCopy("seq = 9223372036854775807")],
  ["the smallest number", insertCopy("seq = -9223372036854775808")],
  ["a number that is taken", `DROP INDEX audit_by_seq; ${insertCopy("seq = seq")}`],
  ["no chain", LOOSEN + insertCopy("chain = NULL")],
  ["bytes for a chain", LOOSEN + insertCopy("chain = x'00ff'")],
  ["a text for a number", LOOSEN + insertCopy("seq = 'five'")],
  ["a fraction for a number", LOOSEN + insertCopy("seq = 5.5")],
  ["bytes for a hash", LOOSEN + insertCopy("seq = 13, hash = x'00', envelope = x'01'")],
])("a row with %s does not pass unseen", async (_name, sql) => {
  const report = await verifyAfter(await smallStore(), sql);
  expect(report.ok).toBe(false);
  expect(report.problem_count).toBeLessThanOrEqual(2);
  expect(summary(report).join()).not.toContain("missing");
});

test("a chain's name cannot add a line or a command to the report", async () => {
  const name = `'trail:x' || char(10, 27, 8232, 8238) || 'The trail is intact' || printf('%.*c', 5000, '.')`;
  const { problems } = await verifyAfter(await smallStore(), insertCopy(`chain = ${name}, seq = 1`));
  expect(problems).toHaveLength(1);
  expect(problems[0].message).toMatch(/^Record 1 of trail:x\ufffd{4}The.{0,300} does not match its hash\.$/);
});

test.each([
  ["UPDATE audit_meta SET sealed = 0", ["edited_column"]],
  ["UPDATE audit_meta SET store_id = 'other'", [`wrong_store ${EXECUTIONS} 1`, "wrong_store 1"]],
  ["UPDATE audit_chains SET anchors = 0", ["edited_column"]],
  [`DELETE FROM audit_entries WHERE chain = '${EXECUTIONS}' AND seq = 3`, [`missing ${EXECUTIONS} 3`]],
  ["DELETE FROM audit_entries", ["nothing_checked"]],
])("%s", async (sql, expected) => {
  expect(summary(await verifyAfter(await smallStore(), sql))).toEqual(expected);
});

test("an index that leaves a record out of queries is reported", async () => {
  const path = await smallStore();
  hideFromIndex(path, "audit_by_principal_key", 5);
  const trail = trailAt(path);
  expect((await trail.query({ principal_id: "u_b" })).records).toHaveLength(4);
  expect(new Set(summary(await verifyStore(trail)))).toEqual(new Set(["damaged_index"]));
});

test("a rehashed row that is no record does not pass without the key", async () => {
  const path = await smallStore();
  const trail = trailAt(path);
  const last = (await exportOf(trail)).at(-1);
  const auditor = { checkpoint: await takeCheckpoint(trail), publicKey: trail.keys().current.publicKey() };
  const { chain, key_id, hash: prev_hash } = last;
  const hash = hashOf({ chain, seq: 13, key_id, prev_hash });
  const row = [chain, prev_hash, hash, key_id];
  const columns = "chain, prev_hash, hash, key_id, seq, mac, envelope";
  runSql(path, `INSERT INTO audit_entries (${columns}) VALUES (?, ?, ?, ?, 13, 'x', '{}')`, ...row);
  expect(summary(await verifyStore(trail, auditor))).toEqual(["edited_column 13"]);
});

test("the report lists 1,000 problems and counts the rest", async () => {
  const { service, path } = scratchService();
  await logMany(service, 2200);
  runSql(path, "UPDATE audit_entries SET content = '{}' WHERE seq % 2 = 0");
  const progress = [];
  const report = await service.verifyChainIntegrity(undefined, {
    onProgress: (count) => progress.push(count),
  });
  expect(report).toMatchObject({ ok: false, problem_count: 1100, problems: { length: 1000 } });
  expect(progress.length).toBeGreaterThan(1);
  expect(progress.at(-1)).toBe(2201);

  const stop = new AbortController();
  const stopped = service.verifyChainIntegrity(undefined, {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
});

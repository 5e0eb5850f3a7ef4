import { takeCheckpoint, verifyStore } from "sealtrail/internal";
import { expect, test } from "vitest";
import { LOG_COLUMNS } from "../../packages/core/src/storage/sql/row.ts";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { tamper } from "../support/tamper.ts";
import { hashOf } from "./independent-verifier.ts";
import {
  copyOf,
  EXECUTIONS,
  exportOf,
  hideFromIndex,
  logMany,
  sharedSmallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const FIFTH = `WHERE chain = '${TRAIL}' AND seq = 5`;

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
  CREATE TEMP TABLE copied AS SELECT * FROM audit_log ${FIFTH};
  UPDATE copied SET tail = randomblob(10), ${changes};
  INSERT INTO audit_log SELECT * FROM copied`;

const LOOSEN = `
  DROP VIEW audit_records;
  CREATE TABLE loose (${Object.keys(LOG_COLUMNS)});
  INSERT INTO loose SELECT * FROM audit_log;
  DROP TABLE audit_log;
  ALTER TABLE loose RENAME TO audit_log;`;

test("every index column is checked against the seal", async () => {
  const path = await sharedSmallStore();
  const columns = Object.keys(LOG_COLUMNS).filter((name) => name.endsWith("_key"));
  expect(columns).toContain("principal_key");
  for (const column of columns) {
    const report = await verifyAfter(path, `UPDATE audit_log SET ${column} = 7 ${FIFTH}`);
    expect(summary(report), column).toEqual(["edited_column 5"]);
    expect(report.problems[0].message).toContain(` ${column} `);
  }
});

test.each([
  ["a NUL that hides a record from its tenant's query", "tenant = tenant || char(0)", /^edited(_column)? 5$/],
  ["a tenant that is spelled another way", `tenant = '"\\u0061cme"'`, /^edited_column 5$/],
  ["the largest integer", "time = 9223372036854775807", /^edited 5$/],
  ["envelope fields that are no JSON", "rest = '{'", /^edited 5$/],
  ["envelope fields that are null", "rest = 'null'", /^edited 5$/],
  ["no shape", "shape = NULL", /^edited 5$/],
  ["an actor that is a number", "actor = '5'", /^edited 5$/],
  ["content nested 100,000 deep", "content = printf('%.*c%.*c', 100000, '[', 100000, ']')", /^edited 5$/],
  [
    "a changed mac",
    "seal = unhex(hex(substr(seal, 1, 64)) || hex(zeroblob(32)) || hex(substr(seal, 97)))",
    /^bad_mac 5$/,
  ],
])("%s is named", async (_name, change, expected) => {
  const report = await verifyAfter(await sharedSmallStore(), `UPDATE audit_log SET ${change} ${FIFTH}`);
  expect(summary(report)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ["a chain that is no UTF-8", insertCopy("chain = CAST(x'74ff' AS TEXT)")],
  ["a chain with a NUL", insertCopy("chain = chain || char(0)")],
  ["an empty chain", insertCopy("chain = ''")],
  ["a negative number", insertCopy("seq = -1")],
  ["the largest number", insertCopy("seq = 9223372036854775807")],
  ["the smallest number", insertCopy("seq = -9223372036854775808")],
  ["a number that is taken", LOOSEN + insertCopy("seq = seq")],
  ["no chain", LOOSEN + insertCopy("chain = NULL")],
  ["bytes for a chain", LOOSEN + insertCopy("chain = x'00ff'")],
  ["a text for a number", LOOSEN + insertCopy("seq = 'five'")],
  ["a fraction for a number", LOOSEN + insertCopy("seq = 5.5")],
  ["bytes for a hash", LOOSEN + insertCopy("seq = 13, seal = 'text', actor = x'01'")],
])("a row with %s does not pass unseen", async (_name, sql) => {
  const report = await verifyAfter(await sharedSmallStore(), sql);
  expect(report.ok).toBe(false);
  expect(report.problem_count).toBeLessThanOrEqual(2);
  expect(summary(report).join()).not.toContain("missing");
});

test("a chain's name cannot add a line or a command to the report", async () => {
  const name = `'trail:x' || char(10, 27, 8232, 8238) || 'The trail is intact' || printf('%.*c', 5000, '.')`;
  const { problems } = await verifyAfter(await sharedSmallStore(), insertCopy(`chain = ${name}, seq = 1`));
  expect(problems).toHaveLength(1);
  expect(problems[0].message).toMatch(/^Record 1 of trail:x\ufffd{4}The.{0,300} does not match its hash\.$/);
});

test.each([
  ["UPDATE audit_meta SET sealed = 0", ["edited_column"]],
  ["UPDATE audit_meta SET store_id = 'other'", [`wrong_store ${EXECUTIONS} 1`, "wrong_store 1"]],
  ["UPDATE audit_steps SET anchors = 0", ["edited_column"]],
  ["DELETE FROM audit_targets WHERE seq = 5", ["edited_column 5"]],
  ["DELETE FROM audit_steps WHERE seq = 3", [`missing ${EXECUTIONS} 3`]],
  ["DELETE FROM audit_log; DELETE FROM audit_steps; DELETE FROM audit_targets", ["nothing_checked"]],
])("%s", async (sql, expected) => {
  expect(summary(await verifyAfter(await sharedSmallStore(), sql))).toEqual(expected);
});

test.each([
  ["audit_steps", "rest", '"principal_ref":"', { kind: "execution", principal_id: "usr_a" }],
  ["audit_shapes", "fields", '"outcome":"', { text: "success" }],
])(
  "a value in %s.%s that is spelled so that a query misses it is reported",
  async (table, column, before, filter) => {
    const [value] = Object.values(filter).slice(-1);
    const escaped = `\\u00${value.charCodeAt(0).toString(16)}${value.slice(1)}`;
    const path = await sharedSmallStore();
    const trail = trailAt(path);
    expect((await trail.query(filter)).records).not.toEqual([]);
    runScript(
      path,
      `UPDATE ${table} SET ${column} = replace(${column}, '${before}${value}', '${before}${escaped}')`,
    );
    expect((await trail.query(filter)).records).toEqual([]);
    const { problems } = await verifyStore(trail);
    expect(new Set(problems.map(({ reason }) => reason))).toEqual(new Set(["edited_column"]));
  },
);

test("an index that leaves a record out of queries is reported", async () => {
  const path = await sharedSmallStore();
  hideFromIndex(path, "audit_on_principal_key", 5);
  const trail = trailAt(path);
  expect((await trail.query({ principal_id: "u_b" })).records).toHaveLength(4);
  expect(new Set(summary(await verifyStore(trail)))).toEqual(new Set(["damaged_index"]));
});

test("a rehashed row that is no record does not pass without the key", async () => {
  const path = await sharedSmallStore();
  const trail = trailAt(path);
  const last = (await exportOf(trail)).at(-1);
  const auditor = { checkpoint: await takeCheckpoint(trail), publicKey: trail.keys().current.publicKey() };
  const { chain, key_id, hash: prev_hash } = last;
  const hash = hashOf({ chain, seq: 13, key_id, prev_hash });
  const store = tamper(path);
  store.put({ ...store.entries(chain).at(-1), seq: 13, prev_hash, hash, envelope: "{}" });
  store.close();
  expect(summary(await verifyStore(trail, auditor))).toEqual(["edited_column 13"]);
});

test("the report lists 1,000 problems and counts the rest", async () => {
  const { service, path } = scratchService();
  await logMany(service, 2200);
  runSql(path, "UPDATE audit_log SET content = '{}' WHERE seq % 2 = 0");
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

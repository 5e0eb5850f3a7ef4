import type { EntrySource, KeyLookup, Sql, Tables } from "../sql/database.ts";
import { COLUMNS } from "../sql/row.ts";

export const TABLES: Tables = {
  entries: "audit_entries",
  chains: "audit_chains",
  meta: "audit_meta",
  tombstones: "audit_tombstones",
  cursors: "audit_cursors",
};

/**
 * An index on random keys gets slower to write as it grows. Prefixed with the segment, each write lands
 * among the last 4,096 rows' keys, and a lookup visits every segment.
 */
const SEGMENT = "seq >> 12";
const SEGMENTED = ["principal_key", "target_key", "request_key"];

/** From this many matches on, walking the records by time finds a page sooner than sorting them all. */
const MANY_MATCHES = 20_000;

const fromJson = (part: string, fields: string[]): string =>
  fields.map((field) => `${part} ->> '${field}' AS ${field}`).join(", ");

export const SCHEMA = `
CREATE TABLE audit_meta (format_version INTEGER NOT NULL, store_id TEXT NOT NULL, sealed INTEGER NOT NULL) STRICT;
CREATE TABLE audit_chains (
  chain TEXT PRIMARY KEY, vouchers TEXT NOT NULL DEFAULT '{}', anchors INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE TABLE audit_tombstones (
  before_id TEXT, subject TEXT, PRIMARY KEY (before_id, subject) ON CONFLICT IGNORE
) STRICT, WITHOUT ROWID;
CREATE TABLE audit_cursors (name TEXT, chain TEXT, seq INTEGER NOT NULL, PRIMARY KEY (name, chain)) STRICT;

CREATE TABLE audit_entries (
  ${Object.entries(COLUMNS)
    .map(
      ([name, type]) =>
        `${name} ${type.toUpperCase()}${name === "chain" || name === "seq" ? " NOT NULL" : ""}`,
    )
    .join(",\n  ")}
) STRICT;
CREATE UNIQUE INDEX audit_by_seq ON audit_entries (chain, seq);
CREATE INDEX audit_by_id
  ON audit_entries (id, time, kind, outcome, status, action, route, tenant_id, target_type, principal_key);
CREATE INDEX audit_by_audit_ref ON audit_entries (audit_ref, chain, action) WHERE audit_ref IS NOT NULL;
CREATE INDEX audit_by_parent_id ON audit_entries (parent_id) WHERE parent_id IS NOT NULL;
${SEGMENTED.map(
  (key) => `CREATE INDEX audit_by_${key} ON audit_entries (${SEGMENT}, ${key}) WHERE ${key} IS NOT NULL;`,
).join("\n")}

CREATE VIEW audit_records AS SELECT
  id, kind, outcome, status, parent_id,
  ${fromJson("envelope", ["time", "instance_id", "action", "severity", "tenant_id", "method", "route"])},
  ${fromJson("envelope", ["duration_ms", "response_size", "error", "sampling_rate", "audit_ref"])},
  ${fromJson("envelope", ["execution", "system"])},
  ${fromJson("actor", ["principal_id", "ip", "headers", "request_id", "trace_id"])},
  ${fromJson("content", ["path", "query"])}, content -> 'body' AS body, content -> 'details' AS details,
  content ->> '$.target.type' AS target_type, content ->> '$.target.id' AS target_id,
  chain, seq, prev_hash, hash, mac, key_id
FROM audit_entries;
`;

export async function hasSchema({ all }: Sql): Promise<boolean> {
  return (await all("SELECT 1 FROM sqlite_schema WHERE name = 'audit_meta'")).length > 0;
}

/** SQLite keeps no statistics here, so it is told which index to use. */
export async function sourceFor({ all }: Sql, lookup: KeyLookup | undefined): Promise<EntrySource> {
  const byTime = { from: "audit_entries INDEXED BY audit_by_id" };
  if (!lookup) return byTime;
  const { column, key } = lookup;
  const from = `audit_entries INDEXED BY audit_by_${column}`;
  if (!SEGMENTED.includes(column)) return { from };

  const nextSegment = `SELECT ${SEGMENT} FROM ${from} WHERE ${column} IS NOT NULL`;
  const where = `${SEGMENT} IN (
    WITH RECURSIVE segments(n) AS (
      SELECT (${nextSegment} ORDER BY 1 LIMIT 1)
      UNION ALL
      SELECT (${nextSegment} AND ${SEGMENT} > n ORDER BY 1 LIMIT 1) FROM segments WHERE n IS NOT NULL
    ) SELECT n FROM segments)`;
  if (column !== "principal_key") return { from, where };
  const beyond = await all(`SELECT 1 FROM ${from} WHERE ${where} AND ${column} = ? LIMIT 1 OFFSET ?`, [
    key,
    MANY_MATCHES,
  ]);
  return beyond.length > 0 ? byTime : { from, where };
}

/** An index that disagrees with its table would hide records from queries. */
export async function findDamage({ all }: Sql): Promise<string[]> {
  const rows = await all<{ integrity_check: string }>("PRAGMA integrity_check(10)");
  return rows.map((row) => row.integrity_check).filter((finding) => finding !== "ok");
}

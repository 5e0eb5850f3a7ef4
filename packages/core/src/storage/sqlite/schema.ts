import type { EntrySource, KeyLookup, Snapshot, Sql, Tables } from "../sql/database.ts";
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
 * among the last 2,048 rows' keys, and a lookup visits every segment.
 */
const SEGMENT = "seq >> 11";
const SEGMENTED = ["principal_key", "target_key", "request_key", "tenant_id"];
const IN_ID_INDEX = ["tenant_id", "principal_key"];

/** From this many matches on, walking `audit_by_id` is quicker than visiting the row of each. */
const MANY_MATCHES = 10_000;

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
  ON audit_entries (id, time, kind, outcome, status, action, route, target_type, ${IN_ID_INDEX.join(", ")});
CREATE INDEX audit_by_audit_ref ON audit_entries (audit_ref, chain, action) WHERE audit_ref IS NOT NULL;
CREATE INDEX audit_by_parent_id ON audit_entries (parent_id) WHERE parent_id IS NOT NULL;
${SEGMENTED.map(
  (key) =>
    `CREATE INDEX audit_by_${key} ON audit_entries (${SEGMENT}, ${key}, time) WHERE ${key} IS NOT NULL;`,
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

function sourceByKey({ column }: KeyLookup): EntrySource {
  const from = `audit_entries INDEXED BY audit_by_${column}`;
  if (!SEGMENTED.includes(column)) return { from };
  const nextSegment = `SELECT ${SEGMENT} FROM ${from} WHERE ${column} IS NOT NULL`;
  const where = `${SEGMENT} IN (
    WITH RECURSIVE segments(n) AS (
      SELECT (${nextSegment} ORDER BY 1 LIMIT 1)
      UNION ALL
      SELECT (${nextSegment} AND ${SEGMENT} > n ORDER BY 1 LIMIT 1) FROM segments WHERE n IS NOT NULL
    ) SELECT n FROM segments)`;
  return { from, where, isByTime: true };
}

/** SQLite keeps no statistics here, so it is told which index to use. */
async function sourceFor({ all }: Sql, lookups: KeyLookup[], stopsEarly: boolean): Promise<EntrySource> {
  for (const lookup of lookups) {
    const { column, key } = lookup;
    const source = sourceByKey(lookup);
    if (stopsEarly || !IN_ID_INDEX.includes(column)) return source;
    const beyond = await all(
      `SELECT 1 FROM ${source.from} WHERE ${source.where} AND ${column} = ? LIMIT 1 OFFSET ${MANY_MATCHES}`,
      [key],
    );
    if (beyond.length === 0) return source;
  }
  return { from: "audit_entries INDEXED BY audit_by_id" };
}

/** An index that disagrees with its table would hide records from queries. */
export async function findDamage({ all }: Sql): Promise<string[]> {
  const rows = await all<{ integrity_check: string }>("PRAGMA integrity_check(10)");
  return rows.map((row) => row.integrity_check).filter((finding) => finding !== "ok");
}

export function snapshotOver(sql: Sql): Snapshot {
  return {
    all: sql.all,
    tables: TABLES,
    sourceFor: (lookups, stopsEarly) => sourceFor(sql, lookups, stopsEarly),
    findDamage: () => findDamage(sql),
  };
}

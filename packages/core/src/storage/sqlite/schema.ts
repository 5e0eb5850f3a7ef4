import type { ColumnType, Dialect, IndexPath, Sql } from "../sql/driver.ts";
import { KEY_COLUMNS } from "../sql/row.ts";
import {
  columnsOf,
  LASTING_TABLES,
  NEW_TABLES,
  recordsView,
  sharedIndexes,
  type TableDefinition,
} from "../sql/schema.ts";

const TYPES: Record<ColumnType, string> = {
  text: "TEXT",
  int32: "INTEGER",
  int64: "INTEGER",
  real: "REAL",
  bytes: "BLOB",
};
const WITHOUT_ROWID = ["tombstones", "targets"];

/**
 * An index on random keys gets slower to write as it grows. Prefixed with a segment of `seq`, each write lands
 * among the last 2,048 rows' keys, and a lookup visits every segment.
 */
const SEGMENT_BITS = 11;

function indexOn(table: string, column: string, time: string): string {
  return `CREATE INDEX audit_on_${column} ON ${table} (seq >> ${SEGMENT_BITS}, ${column}, ${time}) WHERE ${column} IS NOT NULL`;
}

/** SQLite leaves a segment once its entries are too old for the page, but only in a query of one table. */
function rowMeets(where: string): string {
  return `(SELECT 1 FROM audit_log WHERE chain = audit_targets.chain AND seq = audit_targets.seq AND ${where})`;
}

function byKey(column: string): IndexPath {
  const isTarget = column === "target_key";
  const table = isTarget ? "audit_targets" : "audit_log";
  const index = `${table} INDEXED BY audit_on_${column}`;
  const segment = `${table}.seq >> ${SEGMENT_BITS}`;
  const next = `SELECT ${segment} FROM ${index} WHERE ${column} IS NOT NULL`;
  const segments = (first: string, last: string): string => `${segment} IN (
    WITH RECURSIVE segments(n) AS (
      SELECT (${next} ${first} ORDER BY 1 LIMIT 1)
      UNION ALL SELECT (${next} AND ${segment} > n ${last} ORDER BY 1 LIMIT 1) FROM segments WHERE n IS NOT NULL
    ) SELECT n FROM segments)`;
  return {
    from: isTarget ? `${index} CROSS JOIN audit_log USING (chain, seq)` : index,
    where: segments("", ""),
    within: (after, through) =>
      segments(
        `AND ${segment} >= ${after} >> ${SEGMENT_BITS}`,
        `AND ${segment} <= ${through} >> ${SEGMENT_BITS}`,
      ),
    time: isTarget ? "target_time" : "time",
    unjoined: isTarget ? { from: index, rowMeets } : undefined,
  };
}

const hex = (bytes: string): string => `lower(hex(${bytes}))`;

export const SQLITE: Dialect = {
  table: (name) => `audit_${name}`,
  // `hex` gives an empty text for NULL.
  hex: (bytes) => `nullif(${hex(bytes)}, '')`,
  // `lower` goes through ICU, which takes longer than reading the row.
  anyCaseHex: (bytes) => `hex(${bytes})`,
  bytes: (digits) => `unhex(${digits})`,
  numbers: "SELECT value FROM json_each(?)",
  position: (text, part) => `instr(${text}, ${part})`,
  like: (text) => `${text} LIKE ? ESCAPE '\\'`,
  member: (json, name) => `CASE WHEN json_valid(${json}) THEN ${json} ->> '${name}' END`,
  id: `printf('%08x-%04x-%s-%s-%s', time >> 16, time & 65535, ${["1, 2", "3, 2", "5"].map((part) => hex(`substr(tail, ${part})`)).join(", ")})`,
  isoTime: "strftime('%Y-%m-%dT%H:%M:%S', time / 1000, 'unixepoch') || printf('.%03dZ', time % 1000)",
  byKey,
  inTime: "(time & 63 OR abs(in_time()))",
};

function createTables(tables: Record<string, TableDefinition>): string[] {
  return Object.entries(tables).map(
    ([name, table]) =>
      `CREATE TABLE audit_${name} (${columnsOf(table, TYPES)}) STRICT${WITHOUT_ROWID.includes(name) ? ", WITHOUT ROWID" : ""}`,
  );
}

/** What a migration adds to a store of format 1. */
export function newTables(): string[] {
  return [
    ...createTables(NEW_TABLES),
    ...sharedIndexes(SQLITE),
    ...KEY_COLUMNS.map((column) => indexOn("audit_log", column, "time")),
    indexOn("audit_targets", "target_key", "target_time"),
  ];
}

export function view(): string {
  const text = (json: string, ...path: string[]): string => `${json} ->> '${["$", ...path].join(".")}'`;
  const same = (value: string): string => value;
  // A body or details may be a bare text, which must stay JSON.
  const json = (from: string, name: string): string => `${from} -> '${name}'`;
  return `CREATE VIEW audit_records AS ${recordsView(SQLITE, { text, json, character: (code) => `char(${code})`, number: same, integer: same, exact: same, time: SQLITE.isoTime, joins: "" })}`;
}

export function wholeSchema(): string[] {
  return [...createTables(LASTING_TABLES), ...newTables(), view()];
}

export async function hasTable({ all }: Sql, name: string): Promise<boolean> {
  return (await all("SELECT 1 FROM sqlite_schema WHERE name = ?", [name])).length > 0;
}

import {
  type ColumnType,
  columnsOf,
  type Dialect,
  KEY_COLUMNS,
  LASTING_TABLES,
  NEW_TABLES,
  recordsView,
  sharedIndexes,
  type TableDefinition,
} from "@sealtrail/core/store";
import pg from "pg";

export const SQL_TYPES: Record<ColumnType, string> = {
  text: "text",
  int32: "integer",
  int64: "bigint",
  real: "float8",
  bytes: "bytea",
};
/** Names and chains must sort by their bytes, whatever the database's locale. */
const COLUMN_TYPES = { ...SQL_TYPES, text: 'text COLLATE "C"' };
/** ANALYZE would copy their values into pg_statistic, where no erasure reaches. */
const UNSAMPLED = [
  "tail",
  "tenant",
  "once",
  "seal",
  "rest",
  "actor_salt",
  "content_salt",
  "actor",
  "content",
  "verbatim",
];
const JSON_COLUMNS = ["fields", "tenant", "rest", "unpacked", "content"];

/** jsonb refuses NUL and lone surrogates. Escaped backslashes are respelled first, so as not to pass for them. */
function asJsonb(column: string): string {
  const respelled = String.raw`replace(${column}, E'\\\\', E'\\u005c')`;
  return String.raw`regexp_replace(${respelled}, E'\\\\u(0000|d[89a-f]..)', '${"\ufffd"}', 'g')::jsonb`;
}

export function dialectIn(schema: string): Dialect {
  const table = (name: string): string => `${pg.escapeIdentifier(schema)}.audit_${name}`;
  // OFFSET 0 has each row fetched for its target, in the order of that index, whatever the planner expects.
  const byTarget = `(SELECT chain AS of_chain, seq AS of_seq, target_key, target_time FROM ${table("targets")}) AS targets,
    LATERAL (SELECT * FROM ${table("log")} WHERE chain = of_chain AND seq = of_seq OFFSET 0) AS audit_log`;
  return {
    table,
    beforeCounting:
      "SELECT set_config('enable_seqscan', 'on', true), set_config('enable_bitmapscan', 'on', true)",
    hex: (bytes) => `encode(${bytes}, 'hex')`,
    bytes: (digits) => `decode(${digits}, 'hex')`,
    position: (text, part) => `strpos(${text}, ${part})`,
    like: (text) => `lower((${text}) COLLATE "C") LIKE ?`,
    member: (json, name) => `${asJsonb(json)} ->> '${name}'`,
    id: "CAST(CAST(lpad(to_hex(time), 12, '0') || encode(tail, 'hex') AS uuid) AS text)",
    isoTime: `to_char(to_timestamp(time / 1000.0) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`,
    // The key indexes hold the time as a sum, which keeps the planner from walking the index on time in their place.
    byKey: (column) =>
      column === "target_key"
        ? { from: byTarget, time: "target_time" }
        : { from: table("log"), time: "(time + 0)" },
  };
}

function createTables({ table }: Dialect, tables: Record<string, TableDefinition>): string[] {
  return Object.entries(tables).map(
    ([name, definition]) => `CREATE TABLE ${table(name as never)} (${columnsOf(definition, COLUMN_TYPES)})`,
  );
}

/** What a migration adds to a store of format 1. */
export function newTables(dialect: Dialect): string[] {
  const { table } = dialect;
  const unsampled = UNSAMPLED.map((name) => `ALTER ${name} SET STATISTICS 0`).join(", ");
  return [
    ...createTables(dialect, NEW_TABLES),
    ...[table("log"), table("steps")].map((name) => `ALTER TABLE ${name} ${unsampled}`),
    ...sharedIndexes(dialect),
    ...KEY_COLUMNS.map(
      (key) =>
        `CREATE INDEX audit_on_${key} ON ${table("log")} (${key}, (time + 0)) WHERE ${key} IS NOT NULL`,
    ),
    `CREATE INDEX audit_on_target_key ON ${table("targets")} (target_key, target_time)`,
  ];
}

export function view(dialect: Dialect, create: string = "CREATE OR REPLACE"): string {
  const body = recordsView(dialect, {
    text: (json, ...path) => `parsed.${json}_json #>> '{${path.join(",")}}'`,
    json: (json, name) => `parsed.${json}_json -> '${name}'`,
    character: (code) => `chr(${code})`,
    number: (value) => `(${value})::numeric`,
    integer: (value) => `(${value})::bigint`,
    exact: (text) => `(${text}) COLLATE "C"`,
    time: "to_timestamp(time / 1000.0)",
    // OFFSET 0 has each text parsed once for a row, and not once for each field.
    joins: `, LATERAL (SELECT ${JSON_COLUMNS.map((name) => `${asJsonb(name)} AS ${name}_json`).join(", ")} OFFSET 0) AS parsed`,
  });
  return `${create} VIEW ${dialect.table("records")} AS ${body}`;
}

/** The statements that make an empty store in a schema that exists. */
export function wholeSchema(dialect: Dialect): string[] {
  return [...createTables(dialect, LASTING_TABLES), ...newTables(dialect), view(dialect, "CREATE")];
}

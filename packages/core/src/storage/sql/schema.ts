import type { ColumnType, Dialect, TableName } from "./driver.ts";
import { PACKED } from "./packing.ts";
import { LOG_COLUMNS, STEP_COLUMNS, TARGET_COLUMNS } from "./row.ts";
import { SHAPE_COLUMNS } from "./shapes.ts";

export interface TableDefinition {
  columns: Readonly<Record<string, ColumnType>>;
  key?: string;
}

/** Format 1 has these two as well. Its `meta` lacks the last two columns. */
export const LASTING_TABLES = {
  meta: {
    columns: { format_version: "int32", store_id: "text", sealed: "int32", salt: "text", migrating: "text" },
  },
  tombstones: { columns: { before_id: "text", subject: "text" }, key: "before_id, subject" },
} as const satisfies Partial<Record<TableName, TableDefinition>>;

export const NEW_TABLES = {
  log: { columns: LOG_COLUMNS, key: "chain, seq" },
  steps: { columns: STEP_COLUMNS, key: "chain, seq" },
  shapes: { columns: SHAPE_COLUMNS, key: "id" },
  targets: { columns: TARGET_COLUMNS, key: "chain, seq, target_key" },
  stubs: { columns: { chain: "text", block: "int64", hashes: "bytes" }, key: "chain, block" },
  state: { columns: { name: "text", value: "text" }, key: "name" },
} as const satisfies Partial<Record<TableName, TableDefinition>>;

export function columnsOf({ columns, key }: TableDefinition, types: Record<ColumnType, string>): string {
  const definitions = Object.entries(columns).map(([name, type]) => `${name} ${types[type]}`);
  return [...definitions, ...(key ? [`PRIMARY KEY (${key})`] : [])].join(", ");
}

/** The indexes that both databases have alike. */
export function sharedIndexes({ table }: Dialect): string[] {
  return [
    // With `shape`, counts by action, outcome and the like need not visit the rows.
    `CREATE UNIQUE INDEX audit_log_by_time ON ${table("log")} (time, tail, shape)`,
    `CREATE UNIQUE INDEX audit_log_by_once ON ${table("log")} (once) WHERE once IS NOT NULL`,
    `CREATE INDEX audit_steps_by_time ON ${table("steps")} (time, tail)`,
    `CREATE UNIQUE INDEX audit_steps_by_ref ON ${table("steps")} (ref, ordinal)`,
  ];
}

/** How a database spells the view's columns. `json` is a column that holds JSON, and `path` leads into it. */
export interface ViewSyntax {
  text(json: string, ...path: string[]): string;
  json(json: string, name: string): string;
  character(code: number): string;
  number(value: string): string;
  integer(value: string): string;
  /** A text that sorts by its bytes. */
  exact(text: string): string;
  time: string;
  /** What follows the rows and their shapes in FROM. */
  joins: string;
}

/** In steps, since older SQLite tools cannot parse calls that are nested much deeper. */
const REPLACEMENTS_PER_STEP = 7;

/** A table's rows with one more column, `unpacked`, which is the actor's text. */
function withUnpackedActor(table: string, character: (code: number) => string): string {
  let rows = table;
  let actor = "actor";
  for (let start = 0; start < PACKED.length; start += REPLACEMENTS_PER_STEP) {
    const end = start + REPLACEMENTS_PER_STEP;
    const replaced = PACKED.slice(start, end).reduce(
      (inner, [code, text]) => `replace(${inner}, ${character(code)}, '${text}')`,
      actor,
    );
    actor = end < PACKED.length ? `actor_${end}` : "unpacked";
    rows = `(SELECT *, ${replaced} AS ${actor} FROM ${rows} AS step)`;
  }
  return rows;
}

/** The body of `audit_records`. Format 1's columns come first and in their order, so that views over it last. */
export function recordsView(dialect: Dialect, syntax: ViewSyntax): string {
  const { text, json, number, integer, exact } = syntax;
  const each = (spell: (name: string) => string, ...names: string[]): [string, string][] =>
    names.map((name) => [name, spell(name)]);
  const texts = (from: string, ...names: string[]): [string, string][] =>
    each((name) => text(from, name), ...names);
  const seal = (start: number, bytes: number): string =>
    exact(dialect.hex(`substr(seal, ${start}, ${bytes})`));
  const columns: [name: string, value: string][] = [
    ["id", exact(dialect.id)],
    ...each((name) => exact(text("fields", name)), "kind", "outcome"),
    ["status", integer(text("fields", "status"))],
    ["parent_id", exact(text("rest", "parent_id"))],
    ["time", syntax.time],
    ...texts("fields", "instance_id", "action", "severity"),
    ["tenant_id", text("tenant")],
    ...texts("fields", "method", "route"),
    ...texts("rest", "audit_ref"),
    ...each(number, "duration_ms", "response_size"),
    ["sampling_rate", number(text("fields", "sampling_rate"))],
    ["error", json("fields", "error")],
    ...each((name) => json("rest", name), "execution", "system"),
    ...texts("unpacked", "principal_id", "ip", "request_id", "trace_id"),
    ["headers", json("unpacked", "headers")],
    ...texts("content", "path"),
    ...each((name) => json("content", name), "query", "body", "details"),
    ["target_type", text("content", "target", "type")],
    ["target_id", text("content", "target", "id")],
    ...each((name) => name, "chain", "seq"),
    ["prev_hash", seal(1, 32)],
    ["hash", seal(33, 32)],
    ["mac", seal(65, 32)],
    ["key_id", seal(97, 8)],
    ...texts("unpacked", "principal_type", "principal_name", "session_ref"),
    ...["id", "type", "name"].map((name): [string, string] => [`via_${name}`, text("unpacked", "via", name)]),
    ["target_name", text("content", "target", "name")],
    ["targets", json("content", "targets")],
    ...texts("content", "idempotency_key"),
    ...texts("rest", "occurred_at"),
    ["time_ms", "time"],
  ];
  const select = (table: TableName): string =>
    `SELECT ${columns.map(([name, value]) => `${value} AS ${name}`).join(", ")}
     FROM ${withUnpackedActor(dialect.table(table), syntax.character)} AS r LEFT JOIN ${dialect.table("shapes")} AS s ON s.id = r.shape ${syntax.joins}`;
  return `${select("log")} UNION ALL ${select("steps")}`;
}

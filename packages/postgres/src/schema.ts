import { COLUMNS, type Row, type Tables } from "@sealtrail/core/store";
import pg from "pg";

export const SQL_TYPES = { text: "text", integer: "bigint" } as const;

/** Ids and chains must sort by their bytes, whatever the database's locale. */
const TEXT = 'text COLLATE "C"';

/** Only these are sampled by ANALYZE, which would otherwise copy erasable values into pg_statistic. */
const SAMPLED: readonly (keyof Row)[] = [
  "chain",
  "seq",
  "id",
  "time",
  "kind",
  "action",
  "outcome",
  "tenant_id",
  "route",
  "status",
  "audit_ref",
  "parent_id",
  "principal_key",
  "request_key",
  "target_type",
  "target_key",
];

const INDEXES = {
  // It only grows at its end, and a query can test its other columns without visiting the rows. A fourth
  // column of free text could pass the size limit of an index entry.
  id: "(id, kind, outcome, status, action, route, tenant_id) INCLUDE (time)",
  audit_ref: "(audit_ref, chain) INCLUDE (action) WHERE audit_ref IS NOT NULL",
  parent_id: "(parent_id) WHERE parent_id IS NOT NULL",
  principal_key: "(principal_key, id) WHERE principal_key IS NOT NULL",
  tenant_id: "(tenant_id, id) WHERE tenant_id IS NOT NULL",
  request_key: "(request_key) WHERE request_key IS NOT NULL",
  target_key: "(target_key, id) WHERE target_key IS NOT NULL",
  target_type: "(target_type, id) WHERE target_type IS NOT NULL",
};

export function tablesIn(schema: string): Tables {
  const prefix = `${pg.escapeIdentifier(schema)}.audit_`;
  return {
    entries: `${prefix}entries`,
    chains: `${prefix}chains`,
    meta: `${prefix}meta`,
    tombstones: `${prefix}tombstones`,
    cursors: `${prefix}cursors`,
  };
}

/** jsonb refuses NUL and lone surrogates. Escaped backslashes are respelled first, so as not to pass for them. */
function asJsonb(column: string): string {
  const respelled = String.raw`replace(${column}, E'\\\\', E'\\u005c')`;
  return String.raw`regexp_replace(${respelled}, E'\\\\u(0000|d[89a-f]..)', '${"\ufffd"}', 'g')::jsonb`;
}

function recordsView(schema: string, entries: string): string {
  const fields = (part: string, operator: string, names: string[]): string =>
    names.map((name) => `parts.${part} ${operator} '${name}' AS ${name}`).join(", ");
  // OFFSET 0 has each part parsed once for a row, and not once for each field.
  return `CREATE VIEW ${pg.escapeIdentifier(schema)}.audit_records AS SELECT
    id, kind, outcome, status, parent_id, to_timestamp(time / 1000.0) AS time,
    ${fields("envelope", "->>", ["instance_id", "action", "severity", "tenant_id", "method", "route", "audit_ref"])},
    ${["duration_ms", "response_size", "sampling_rate"].map((name) => `(parts.envelope ->> '${name}')::numeric AS ${name}`).join(", ")},
    ${fields("envelope", "->", ["error", "execution", "system"])},
    ${fields("actor", "->>", ["principal_id", "ip", "request_id", "trace_id"])}, ${fields("actor", "->", ["headers"])},
    ${fields("content", "->>", ["path"])}, ${fields("content", "->", ["query", "body", "details"])},
    parts.content #>> '{target,type}' AS target_type, parts.content #>> '{target,id}' AS target_id,
    chain, seq, prev_hash, hash, mac, key_id
  FROM ${entries}, LATERAL (
    SELECT ${["envelope", "actor", "content"].map((part) => `${asJsonb(part)} AS ${part}`).join(", ")} OFFSET 0
  ) AS parts`;
}

/** The statements that make an empty store in a schema that exists. */
export function storeDefinition(schema: string): string[] {
  const { entries, chains, meta, tombstones, cursors } = tablesIn(schema);
  const names = Object.keys(COLUMNS) as (keyof Row)[];
  const columns = names.map((name) => `${name} ${COLUMNS[name] === "text" ? TEXT : SQL_TYPES.integer}`);
  const unsampled = names.filter((name) => !SAMPLED.includes(name));
  return [
    `CREATE TABLE ${meta} (format_version integer NOT NULL, store_id text PRIMARY KEY, sealed integer NOT NULL)`,
    `CREATE TABLE ${chains} (
       chain ${TEXT} PRIMARY KEY, vouchers text NOT NULL DEFAULT '{}', anchors bigint NOT NULL DEFAULT 0)`,
    `CREATE TABLE ${tombstones} (before_id ${TEXT} NOT NULL, subject ${TEXT} NOT NULL)`,
    `CREATE INDEX audit_tombstones_by_id ON ${tombstones} (before_id)`,
    `CREATE TABLE ${cursors} (name ${TEXT}, chain ${TEXT}, seq bigint NOT NULL, PRIMARY KEY (name, chain))`,
    `CREATE TABLE ${entries} (${columns.join(", ")}, PRIMARY KEY (chain, seq))`,
    `ALTER TABLE ${entries} ${unsampled.map((name) => `ALTER ${name} SET STATISTICS 0`).join(", ")}`,
    ...Object.entries(INDEXES).map(([name, keys]) => `CREATE INDEX audit_by_${name} ON ${entries} ${keys}`),
    recordsView(schema, entries),
  ];
}

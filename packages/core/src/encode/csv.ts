import papa from "papaparse";
import { escapeText } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";

/** New columns go at the end, as spreadsheets and scripts refer to columns by position. */
const COLUMNS = [
  "time",
  "id",
  "kind",
  "action",
  "outcome",
  "severity",
  "principal_id",
  "tenant_id",
  "target_type",
  "target_id",
  "method",
  "route",
  "path",
  "query",
  "status",
  "duration_ms",
  "response_size",
  "ip",
  "request_id",
  "trace_id",
  "error",
  "headers",
  "body",
  "details",
  "execution",
  "system",
  "sampling_rate",
  "parent_id",
  "audit_ref",
  "instance_id",
  "chain",
  "seq",
  "hash",
  "occurred_at",
  "principal_type",
  "principal_name",
  "via_id",
  "via_type",
  "via_name",
  "session_ref",
  "target_name",
  "targets",
] as const;

// Where the list separator is a semicolon, a spreadsheet starts a new cell at each one, quoted or not.
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])/g;
/** Asking costs far less than a replacement that finds nothing. */
const MAY_START_FORMULA = new RegExp(FORMULA_START.source);

function cellOf(value: unknown): string | number | undefined {
  if (value === undefined || typeof value === "number") return value;
  const text = escapeText(typeof value === "string" ? value : JSON.stringify(value));
  return MAY_START_FORMULA.test(text) ? text.replace(FORMULA_START, "$1'") : text;
}

function rowOf(record: AuditRecord): unknown[] {
  const { target, via } = record;
  const flattened: Record<string, unknown> = {
    target_type: target?.type,
    target_id: target?.id,
    target_name: target?.name,
    via_id: via?.id,
    via_type: via?.type,
    via_name: via?.name,
  };
  return COLUMNS.map((column) => cellOf(flattened[column] ?? record[column as keyof AuditRecord]));
}

function linesOf(rows: unknown[][]): string {
  return rows.length === 0 ? "" : `${papa.unparse(rows, { newline: "\r\n" })}\r\n`;
}

export const csvEncoder = {
  // The byte order mark makes Excel read the file as UTF-8.
  header: `\ufeff${linesOf([[...COLUMNS]])}`,
  encode: (records: readonly AuditRecord[]): string => linesOf(records.map(rowOf)),
};

import type { AuditRecord } from "@sealtrail/core";
import papa from "papaparse";
import { escapeText } from "../terminal/escape.ts";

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
] as const;

// Where the list separator is a semicolon, a spreadsheet starts a new cell at each one, quoted or not.
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])/g;
/** Asking costs far less than a replacement that finds nothing. */
const MAY_START_FORMULA = new RegExp(FORMULA_START.source);

function cellOf(record: AuditRecord, column: (typeof COLUMNS)[number]): string | number | undefined {
  const value =
    column === "target_type"
      ? record.target?.type
      : column === "target_id"
        ? record.target?.id
        : record[column];
  if (value === undefined || typeof value === "number") return value;
  const text = escapeText(typeof value === "string" ? value : JSON.stringify(value));
  return MAY_START_FORMULA.test(text) ? text.replace(FORMULA_START, "$1'") : text;
}

function linesOf(rows: unknown[][]): string {
  return rows.length === 0 ? "" : `${papa.unparse(rows, { newline: "\r\n" })}\r\n`;
}

/** The byte order mark makes Excel read the file as UTF-8. */
export const CSV_HEADER: string = `\ufeff${linesOf([[...COLUMNS]])}`;

export function toCsv(records: readonly AuditRecord[]): string {
  return linesOf(records.map((record) => COLUMNS.map((column) => cellOf(record, column))));
}

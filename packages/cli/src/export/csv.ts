import type { AuditRecord } from "@sealtrail/core";
import { stringify } from "csv-stringify/sync";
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

function cellOf(record: AuditRecord, column: (typeof COLUMNS)[number]): string | number | undefined {
  const value =
    column === "target_type"
      ? record.target?.type
      : column === "target_id"
        ? record.target?.id
        : record[column];
  if (value === undefined || typeof value === "number") return value;
  const text = escapeText(typeof value === "string" ? value : JSON.stringify(value));
  return text.replace(FORMULA_START, "$1'");
}

/** The byte order mark makes Excel read the file as UTF-8. */
export const CSV_HEADER: string = stringify([COLUMNS], { bom: true, record_delimiter: "windows" });

export function toCsv(records: readonly AuditRecord[]): string {
  const rows = records.map((record) => COLUMNS.map((column) => cellOf(record, column)));
  return stringify(rows, { record_delimiter: "windows" });
}

import type { AuditRecord } from "@sealtrail/core";
import { LINE_FORMATS } from "@sealtrail/core/internal";
import { CSV_HEADER, toCsv } from "./csv.ts";

export interface Format {
  contentType: string;
  /** Without the leading dot. */
  extension: string;
  /** Written once, before the first record. */
  header: string;
  write(records: AuditRecord[]): string;
}

const LINES = { contentType: "application/x-ndjson", header: "" };

export const FORMATS: Record<"ndjson" | "csv" | "ocsf" | "ecs", Format> = {
  ndjson: { ...LINES, extension: "ndjson", write: LINE_FORMATS.ndjson },
  csv: { contentType: "text/csv; charset=utf-8", extension: "csv", header: CSV_HEADER, write: toCsv },
  ocsf: { ...LINES, extension: "ocsf.ndjson", write: LINE_FORMATS.ocsf },
  ecs: { ...LINES, extension: "ecs.ndjson", write: LINE_FORMATS.ecs },
};

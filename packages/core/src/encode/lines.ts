import { hasLine, lineOf } from "../format/line.ts";
import { escapeUnsafe, toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import { type ChainPage, readRecord, type StoredEntry } from "../format/entry.ts";
import { toEcs } from "./ecs.ts";
import { toOcsf } from "./ocsf.ts";

/** The formats that have a line of JSON for each record. */
export const LINE_FORMATS = {
  ndjson: (records: readonly AuditRecord[]): string => toNdjson(records),
  ocsf: (records: readonly AuditRecord[]): string => toNdjson(records.map(toOcsf)),
  ecs: (records: readonly AuditRecord[]): string => toNdjson(records.map(toEcs)),
};

export type LineFormat = keyof typeof LINE_FORMATS;

export interface EncodedPage {
  /** UTF-8. */
  bytes: Uint8Array;
  count: number;
}

export function pageEncoder(format: LineFormat): (page: ChainPage) => EncodedPage {
  const textOf = (rows: StoredEntry[]): string =>
    format === "ndjson"
      ? escapeUnsafe(
          rows.map((row) => (hasLine(row) ? `${lineOf(row)}\n` : toNdjson([readRecord(row)]))).join(""),
        )
      : LINE_FORMATS[format](rows.map(readRecord));
  return ({ entries }) => ({ bytes: Buffer.from(textOf(entries)), count: entries.length });
}

import type { Stub } from "../format/entry.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import { toEcs } from "./ecs.ts";
import { toOcsf } from "./ocsf.ts";

/** The formats that have a JSON document for each record. */
export const DOCUMENTS = { ndjson: (record: AuditRecord): object => record, ocsf: toOcsf, ecs: toEcs };
export type JsonFormat = keyof typeof DOCUMENTS;
export type ExportFormat = JsonFormat | "csv";

export const NDJSON_TYPE = "application/x-ndjson";

/** An extension has no leading dot. */
export const EXPORT_FORMATS: Record<ExportFormat, { contentType: string; extension: string }> = {
  ndjson: { contentType: NDJSON_TYPE, extension: "ndjson" },
  csv: { contentType: "text/csv; charset=utf-8", extension: "csv" },
  ocsf: { contentType: NDJSON_TYPE, extension: "ocsf.ndjson" },
  ecs: { contentType: NDJSON_TYPE, extension: "ecs.ndjson" },
};

export interface Encoder {
  /** Written once, before the first record. */
  header: string;
  encode(records: readonly AuditRecord[]): string;
}

/** What stands in NDJSON for a removed record. */
export interface StubLine extends Stub {
  chain: string;
  removed: true;
}

export function stubLine(chain: string, { seq, hash }: Stub): StubLine {
  return { chain, seq, hash, removed: true };
}

export function toLines(format: JsonFormat, records: readonly AuditRecord[]): string {
  return toNdjson(records.map(DOCUMENTS[format]));
}

/** Asynchronous so that start-up does not pay for the CSV library. */
export async function loadEncoder(format: ExportFormat): Promise<Encoder> {
  if (format === "csv") return (await import("./csv.ts")).csvEncoder;
  return { header: "", encode: (records) => toLines(format, records) };
}

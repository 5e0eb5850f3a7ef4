import { type ChainPage, readRecord } from "../format/entry.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import { type JsonFormat, stubLine, toLines } from "./formats.ts";
import { type Hidden, withoutHidden } from "./hidden.ts";

export interface EncodedPage {
  /** UTF-8. */
  bytes: Uint8Array;
  /** Of records, without stubs. */
  count: number;
}

export function shownRecords({ entries }: ChainPage, view: Hidden): AuditRecord[] {
  return entries.map((entry) => withoutHidden(readRecord(entry), view));
}

function textOf(page: ChainPage, settings: Hidden & { format: JsonFormat }): string {
  const records = shownRecords(page, settings);
  if (settings.format !== "ndjson" || page.stubs.length === 0) return toLines(settings.format, records);
  const stubs = page.stubs.map((stub) => stubLine(page.chain, stub));
  return toNdjson([...records, ...stubs].sort((a, b) => a.seq - b.seq));
}

export const ENCODE_JOBS = {
  encode:
    (settings: Hidden & { format: JsonFormat }) =>
    (page: ChainPage): EncodedPage => ({
      bytes: Buffer.from(textOf(page, settings)),
      count: page.entries.length,
    }),
};

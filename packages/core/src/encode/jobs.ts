import { type ChainPage, readRecord } from "../format/entry.ts";
import { storedLineOf } from "../format/line.ts";
import { escapeUnsafe } from "../record/ndjson.ts";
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
  if (settings.format !== "ndjson") return toLines(settings.format, shownRecords(page, settings));
  const lines = [...page.entries, ...page.stubs]
    .sort((a, b) => a.seq - b.seq)
    .map((item) => {
      if (!("envelope" in item)) return JSON.stringify(stubLine(page.chain, item));
      // Joining the texts takes half the time of parsing and writing them.
      return (
        (!settings.hidden && storedLineOf(item)) || JSON.stringify(withoutHidden(readRecord(item), settings))
      );
    });
  return escapeUnsafe(lines.map((line) => `${line}\n`).join(""));
}

export const ENCODE_JOBS = {
  encode:
    (settings: Hidden & { format: JsonFormat }) =>
    (page: ChainPage): EncodedPage => ({
      bytes: Buffer.from(textOf(page, settings)),
      count: page.entries.length,
    }),
};

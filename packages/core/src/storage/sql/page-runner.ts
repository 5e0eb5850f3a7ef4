import { readRecord, type StoredEntry, type Stub } from "../../format/entry.ts";
import type { StreamedPage } from "../../format/page.ts";
import type { Selection } from "../../ports/filter.ts";
import { type Job, type JobName, type JobResult, startJob } from "../../ports/jobs.ts";
import type { ScanRequest } from "../../ports/reader.ts";
import type { AuditRecord } from "../../record/record.ts";
import { type Copied, readCopied } from "./binary-copy.ts";
import { isMatch } from "./matches.ts";
import {
  decodeRows,
  decodeSeal,
  type SelectedRows,
  type SelectedSeal,
  type SelectedShape,
  type SelectedTarget,
} from "./selected-rows.ts";

/** `SelectedRows`, with each long list still in bytes, which are quick to hand to a thread. */
export interface CopiedRows {
  copied: { rows: Copied; targets: Copied | undefined; seals: Copied | undefined };
  shapes: SelectedShape[];
}

/** A page as the database gave it. It is plain data. */
export interface Fetched {
  source: SelectedRows | CopiedRows | StoredEntry[];
  /** Of its rows. */
  count: number;
  /** Of the last row that was read whole, if that met the limit. */
  limitSeq: number | undefined;
}

function decoded(source: Fetched["source"]): Pick<StreamedPage, "entries" | "seals"> {
  if (Array.isArray(source)) return { entries: source };
  if ("rows" in source) return { entries: decodeRows(source), seals: source.seals?.map(decodeSeal) };
  const { rows, targets, seals } = source.copied;
  return {
    entries: decodeRows({
      rows: readCopied(rows),
      targets: targets && [...readCopied<SelectedTarget>(targets)],
      shapes: source.shapes,
    }),
    seals: seals && Array.from(readCopied<SelectedSeal>(seals), decodeSeal),
  };
}

/** A check also wants the rows that cannot be told to match, since they were edited. */
function* matching<Item>(
  entries: Iterable<StoredEntry>,
  selection: Selection,
  check: boolean | undefined,
  itemOf: (entry: StoredEntry, record: AuditRecord) => Item,
): Generator<Item> {
  for (const entry of entries) {
    const record = readRecord(entry);
    const isEdited = entry.edit !== undefined || (check && record.action === "audit.unreadable");
    if (isEdited || isMatch(record, selection)) yield itemOf(entry, record);
  }
}

/** The part of a scan that needs no database: decoding a page, and its job. */
export class PageRunner {
  /** A job may take a moment to start, and is mostly asked for many times in a row. */
  #job: { json: string; run: (page: StreamedPage) => unknown } | undefined;

  run<Name extends JobName>(
    { chain, selection, isLoose, check }: ScanRequest,
    job: Job<Name>,
    source: Fetched["source"],
    stubs: Stub[],
  ): JobResult<Name> {
    const json = JSON.stringify(job);
    if (this.#job?.json !== json) this.#job = { json, run: startJob(job) };
    const { entries: all, seals } = decoded(source);
    const exact = isLoose ? undefined : selection;
    // Matching has parsed them already.
    if (exact && job.name === "records")
      return [...matching(all, exact, check, (_, record) => record)] as JobResult<Name>;
    const entries = exact ? matching(all, exact, check, (entry) => entry) : all;
    return this.#job.run({ chain, entries, stubs, seals }) as JobResult<Name>;
  }
}

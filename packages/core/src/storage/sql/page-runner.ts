import { readRecord, type StoredEntry, type Stub } from "../../format/entry.ts";
import type { StreamedPage } from "../../format/page.ts";
import type { Selection } from "../../ports/filter.ts";
import { type Job, type JobName, type JobResult, startJob } from "../../ports/jobs.ts";
import type { ScanRequest } from "../../ports/reader.ts";
import type { AuditRecord } from "../../record/record.ts";
import { isMatch } from "./matches.ts";
import { decodeRows, decodeSeal, type SelectedRows, type SelectedShape } from "./selected-rows.ts";

/** `SelectedRows`, with each long list as one JSON text, which is quick to receive and to hand to a thread. */
export interface JsonRows {
  json: { rows: string; targets: string | undefined; seals: string | undefined };
  shapes: SelectedShape[];
}

/** A page as the database gave it. It is plain data. */
export interface Fetched {
  source: SelectedRows | JsonRows | StoredEntry[];
  /** Of its rows. */
  count: number;
  /** Of the last row that was read whole, if that met the limit. */
  limitSeq: number | undefined;
}

function parsed({ json: { rows, targets, seals }, shapes }: JsonRows): SelectedRows {
  return {
    rows: JSON.parse(rows),
    targets: targets && JSON.parse(targets),
    seals: seals && JSON.parse(seals),
    shapes,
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
    const rows = "json" in source ? parsed(source) : source;
    const all = Array.isArray(rows) ? rows : decodeRows(rows);
    const seals = Array.isArray(rows) ? undefined : rows.seals?.map(decodeSeal);
    const exact = isLoose ? undefined : selection;
    // Matching has parsed them already.
    if (exact && job.name === "records")
      return [...matching(all, exact, check, (_, record) => record)] as JobResult<Name>;
    const entries = exact ? matching(all, exact, check, (entry) => entry) : all;
    return this.#job.run({ chain, entries, stubs, seals }) as JobResult<Name>;
  }
}

import type { StoredEntry } from "../format/entry.ts";
import type { Job, JobName, JobResult } from "../ports/jobs.ts";
import type { Scanned, ScanRequest, StoreReader } from "../ports/reader.ts";

const PAGE_RECORDS = 400;
const PAGES_AHEAD = 4;
/** How many numbers one read of a selection may pass over, so that it stays short. */
const WIDEST_PAGE = 16_384;

/**
 * What a job makes of each page of a range, in order. Later pages are read meanwhile, in other threads where
 * the store has them. Nothing is held in the store between pages, however slow the caller is.
 */
export async function* scanPages<Name extends JobName>(
  reader: StoreReader,
  request: Omit<ScanRequest, "limit">,
  job: Job<Name>,
  signal?: AbortSignal,
): AsyncGenerator<Scanned<JobResult<Name>>> {
  const ahead: { from: number; through: number; page: Promise<Scanned<JobResult<Name>>> }[] = [];
  let width = request.sealsOnly ? 4 * PAGE_RECORDS : PAGE_RECORDS;
  for (let after = request.after; after < request.through; ) {
    for (let from = ahead.at(-1)?.through ?? after; ahead.length < PAGES_AHEAD && from < request.through; ) {
      const through = Math.min(from + width, request.through);
      // A page of any width holds four times the usual one at most.
      const page = reader.scan({ ...request, after: from, through, limit: 4 * PAGE_RECORDS }, job);
      // A failure is thrown in its turn, or not at all if the caller stops before that.
      page.catch(() => {});
      ahead.push({ from, through, page });
      from = through;
    }
    const { from, through, page } = ahead.shift() as (typeof ahead)[number];
    const { result, reached, count } = await page;
    signal?.throwIfAborted();
    if (reached !== through) ahead.length = 0;
    if (request.selection) {
      const fitting = Math.ceil(((Math.min(reached, through) - from) * PAGE_RECORDS) / Math.max(count, 1));
      width = Math.min(Math.max(fitting, PAGE_RECORDS), 2 * width, WIDEST_PAGE);
    }
    after = Math.min(reached, request.through);
    yield { result, reached: after, count };
  }
}

/** One record, with its columns checked. */
export async function readEntry(
  reader: StoreReader,
  chain: string,
  seq: number,
): Promise<StoredEntry | undefined> {
  const request = { chain, after: seq - 1, through: seq, check: true, limit: 1 };
  return (await reader.scan(request, { name: "entries" })).result.entries[0];
}

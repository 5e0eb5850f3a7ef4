import { ENCODE_JOBS } from "../encode/jobs.ts";
import { type ChainPage, readRecord } from "../format/entry.ts";
import type { StreamedPage } from "../format/page.ts";
import { VERIFY_JOBS } from "../verify/jobs.ts";
import { RETENTION_JOBS } from "./expired.ts";

const STREAMING_JOBS = { ...VERIFY_JOBS, ...RETENTION_JOBS };

/** Pure work on a page of a chain. It goes by name, so that it can be done in whichever thread has the page. */
const JOBS = {
  entries: () => (page: ChainPage) => page,
  records: () => (page: ChainPage) => page.entries.map(readRecord),
  ...ENCODE_JOBS,
  ...STREAMING_JOBS,
};

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = ReturnType<ReturnType<(typeof JOBS)[Name]>>;

/** Settings and results are plain data. */
export interface Job<Name extends JobName = JobName> {
  name: Name;
  settings?: Parameters<(typeof JOBS)[Name]>[0];
}

export function startJob<Name extends JobName>({
  name,
  settings,
}: Job<Name>): (page: StreamedPage) => JobResult<Name> {
  const run = JOBS[name](settings as never) as (page: StreamedPage) => JobResult<Name>;
  if (name in STREAMING_JOBS) return run;
  return ({ chain, entries, stubs }) => run({ chain, entries: [...entries], stubs });
}

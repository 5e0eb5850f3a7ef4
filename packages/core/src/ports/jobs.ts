import { ENCODE_JOBS } from "../encode/jobs.ts";
import { type ChainPage, readRecord } from "../format/entry.ts";
import { VERIFY_JOBS } from "../verify/jobs.ts";
import { RETENTION_JOBS } from "./expired.ts";

/** Pure work on a page of a chain. It goes by name, so that it can be done in whichever thread has the page. */
const JOBS = {
  entries: () => (page: ChainPage) => page,
  records: () => (page: ChainPage) => page.entries.map(readRecord),
  ...VERIFY_JOBS,
  ...ENCODE_JOBS,
  ...RETENTION_JOBS,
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
}: Job<Name>): (page: unknown) => JobResult<Name> {
  return JOBS[name](settings as never) as never;
}

import { rowEncoder } from "../encode/lines.ts";
import { lineInspector } from "../verify/inspect-lines.ts";
import { rowInspector } from "../verify/inspect-rows.ts";

/** Pure work on a page of records. It goes by name, so that it can be done in whichever thread has the page. */
const JOBS = { inspectRows: rowInspector, inspectLines: lineInspector, encodeRows: rowEncoder };

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = ReturnType<ReturnType<(typeof JOBS)[Name]>>;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  settings: Parameters<(typeof JOBS)[Name]>[0];
}

export function startJob<Name extends JobName>({
  name,
  settings,
}: Job<Name>): (page: unknown) => JobResult<Name> {
  return JOBS[name](settings as never) as never;
}

import type { Scope } from "@sealtrail/core/internal";
import type { Activity } from "./protocol.ts";
import { readFilter } from "./selection.ts";

const MAX_BUCKETS = 150;
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const BUCKET_WIDTHS = [
  ...[1, 10, 50, 100, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

/** Where the filter sets no bound, the axis takes the scope's, so it holds still while filters change. */
export async function activityOf(scope: Scope, params: URLSearchParams): Promise<Activity> {
  const filter = readFilter(params);
  const asked = readFilter(params, ["as_of"]);
  const now = Date.now();
  const { first, last } = (await scope.timeSpan({ kind: filter.kind })) ?? { first: now, last: now };
  const until = asked.until ?? Math.max(last, asked.since === undefined ? last : now) + 1;
  const since = Math.min(asked.since ?? first, until - 1);
  const leastWidth = (until - since) / MAX_BUCKETS;
  const bucketMs = BUCKET_WIDTHS.find((width) => width >= leastWidth) ?? Math.ceil(leastWidth / DAY) * DAY;
  const start = Math.floor(since / bucketMs) * bucketMs;
  const buckets = Math.ceil((until - start) / bucketMs);

  const counts = new Map<string, number[]>();
  let total = 0;
  for (const { time, outcome, count } of await scope.activity(filter, bucketMs)) {
    const series = counts.get(outcome ?? "none") ?? new Array<number>(buckets).fill(0);
    // A record that arrived since the span was read still counts, in the nearest bucket.
    const index = Math.min(Math.max(Math.floor((time - start) / bucketMs), 0), buckets - 1);
    series[index] = (series[index] ?? 0) + count;
    counts.set(outcome ?? "none", series);
    total += count;
  }
  return { start, bucketMs, buckets, counts: Object.fromEntries(counts), total };
}

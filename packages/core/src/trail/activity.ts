import { idPrefixAt, timeOfId } from "../record/id.ts";
import { OUTCOMES } from "../record/record.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { type CheckedFilter, LATEST_TIME, lookupsOf } from "./filter.ts";
import { selectionOf } from "./selection.ts";

export interface ActivityCount {
  /** Where the bucket starts, in epoch milliseconds. */
  time: number;
  outcome: string | null;
  count: number;
}

const NAMED = [...OUTCOMES, "unknown"] as const;
const COUNTS = `count(*) AS total, ${NAMED.map((name) => `count(*) FILTER (WHERE outcome = '${name}') AS "${name}"`).join(", ")}`;

type Bucket = Record<"time" | "total" | (typeof NAMED)[number], number>;

async function groupRows(snapshot: Snapshot, filter: CheckedFilter, width: number): Promise<Bucket[]> {
  const { sql, values } = await selectionOf(snapshot, filter);
  // In the text, because a bound number would make SQLite divide as floats.
  return snapshot.all(
    `SELECT time / ${width} * ${width} AS time, ${COUNTS} ${sql} GROUP BY 1 ORDER BY 1`,
    values,
  );
}

/** Ids are in time order, so a bucket is a range of them, and nothing need be sorted. */
async function walkRanges(snapshot: Snapshot, filter: CheckedFilter, width: number): Promise<Bucket[]> {
  const buckets: Bucket[] = [];
  const { until: end = LATEST_TIME } = filter;
  for (let since = filter.since ?? 0; since < end; ) {
    const rest = await selectionOf(snapshot, { ...filter, since });
    const [next] = await snapshot.all<{ id: string }>(
      `SELECT id ${rest.sql} ORDER BY id LIMIT 1`,
      rest.values,
    );
    if (!next) break;
    const time = Math.floor(timeOfId(next.id) / width) * width;
    const until = Math.min(time + width, end);
    // Only an edited id is out of place.
    if (!(next.id >= idPrefixAt(time) && next.id < idPrefixAt(until)))
      return groupRows(snapshot, filter, width);
    const { sql, values } = await selectionOf(snapshot, { ...filter, since, until });
    const [counts] = await snapshot.all<Bucket>(`SELECT ${COUNTS} ${sql}`, values);
    buckets.push({ ...(counts as Bucket), time });
    since = until;
  }
  return buckets;
}

export async function countActivity(
  snapshot: Snapshot,
  filter: CheckedFilter,
  bucketMs: number,
): Promise<ActivityCount[]> {
  const count = lookupsOf(filter).length > 0 ? groupRows : walkRanges;
  return (await count(snapshot, filter, Math.max(1, Math.round(bucketMs)))).flatMap(({ time, ...counts }) => {
    const named = NAMED.map((outcome) => ({ time, outcome, count: counts[outcome] }));
    const rest = named.reduce((left, one) => left - one.count, counts.total);
    return [...named, { time, outcome: null, count: rest }].filter((one) => one.count > 0);
  });
}

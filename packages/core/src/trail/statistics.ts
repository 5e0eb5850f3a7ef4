import type { Snapshot } from "../storage/sql/database.ts";
import { listChains } from "../storage/sql/scan.ts";
import type { CheckedFilter } from "./filter.ts";
import { selectionFrom, selectionOf, sourceOf } from "./selection.ts";

export interface ChainExtent {
  chain: string;
  first_seq: number;
  last_seq: number;
}

/** In epoch milliseconds. */
export interface TimeSpan {
  first: number;
  last: number;
}

export const COUNTABLE = [
  "kind",
  "outcome",
  "action",
  "route",
  "status",
  "tenant_id",
  "principal_id",
] as const;

export interface ValueCount {
  value: string | number;
  count: number;
}

export async function chainExtents(snapshot: Snapshot): Promise<ChainExtent[]> {
  const extents: ChainExtent[] = [];
  for (const chain of await listChains(snapshot)) {
    const from = `FROM ${snapshot.tables.entries} WHERE chain = ?`;
    const rows = await snapshot.all<Omit<ChainExtent, "chain">>(
      `SELECT (SELECT min(seq) ${from}) AS first_seq, (SELECT max(seq) ${from}) AS last_seq`,
      [chain, chain],
    );
    extents.push(...rows.map((row) => ({ chain, ...row })));
  }
  return extents;
}

export async function timeSpan(snapshot: Snapshot, filter: CheckedFilter): Promise<TimeSpan | undefined> {
  const source = await sourceOf(snapshot, filter, true);
  const { sql, values } = selectionFrom(source, filter);
  const end = (direction: string): Promise<{ time: number }[]> =>
    snapshot.all(
      `SELECT time ${sql} ORDER BY ${source.isByTime ? "time" : "id"} ${direction} LIMIT 1`,
      values,
    );
  const [first] = await end("ASC");
  if (!first) return undefined;
  const [last = first] = await end("DESC");
  return { first: first.time, last: last.time };
}

export async function countValues(
  snapshot: Snapshot,
  filter: CheckedFilter,
  column: (typeof COUNTABLE)[number],
  limit: number,
): Promise<ValueCount[]> {
  const { sql, values } = await selectionOf(snapshot, filter);
  return snapshot.all<ValueCount>(
    `SELECT ${column} AS value, count(*) AS count ${sql} AND ${column} IS NOT NULL
     GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`,
    [...values, limit],
  );
}

import type { EntrySource, Snapshot, SqlValue } from "../storage/sql/database.ts";
import { type CheckedFilter, conditionOf, lookupsOf } from "./filter.ts";

export interface Selection {
  /** The part of a statement from FROM to the end of WHERE. */
  sql: string;
  values: SqlValue[];
}

/** With `endsOnly`, the caller wants just the first or the last few rows. */
export async function sourceOf(
  snapshot: Snapshot,
  filter: CheckedFilter,
  endsOnly: boolean,
): Promise<EntrySource> {
  const { id, action, outcome, route, status, target, kind } = filter;
  const lookups = id === undefined ? lookupsOf(filter) : [];
  const others = [action, outcome, route, status, target?.id === undefined ? target : undefined];
  // A tenant beside another key rarely narrows it: a principal or a target belongs to one.
  const isKeyAlone =
    lookups.filter(({ column }) => column !== "tenant_id").length <= 1 &&
    others.every((value) => value === undefined) &&
    (!kind || kind.includes("request"));
  return (await snapshot.sourceFor?.(lookups, endsOnly && isKeyAlone)) ?? { from: snapshot.tables.entries };
}

export function selectionFrom(source: EntrySource, filter: CheckedFilter): Selection {
  const { where, values } = conditionOf(filter);
  const bounds = Object.entries({ "time >= ?": filter.since, "time < ?": filter.until }).filter(
    (bound): bound is [string, number] => source.isByTime === true && bound[1] !== undefined,
  );
  const terms = [source.where, where, ...bounds.map(([term]) => term)].filter(Boolean);
  return {
    sql: `FROM ${source.from} WHERE ${terms.join(" AND ")}`,
    values: [...values, ...bounds.map(([, time]) => time)],
  };
}

/** For a statement that needs every matching row. */
export async function selectionOf(snapshot: Snapshot, filter: CheckedFilter): Promise<Selection> {
  return selectionFrom(await sourceOf(snapshot, filter, false), filter);
}

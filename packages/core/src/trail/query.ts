import * as z from "zod";
import { timeOfId } from "../record/id.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { RECORD_FIELDS, type RecordRow, readRecord } from "../storage/sql/row.ts";
import { type Filter, filterShape, LATEST_TIME, refusingUndefined, SCOPING_FILTERS } from "./filter.ts";
import { selectionFrom, sourceOf } from "./selection.ts";

export interface Query extends Filter {
  /** Default 100, and at most 1,000. */
  limit?: number;
  /** From the page before, with the same filters. */
  cursor?: string;
}

export interface Page {
  /** Newest first. */
  records: AuditRecord[];
  /** Absent on the last page. */
  cursor?: string;
}

export const querySchema = refusingUndefined(
  SCOPING_FILTERS,
  z.strictObject({
    ...filterShape,
    limit: z.int().min(1).max(1000).default(100),
    cursor: z.guid("expected the cursor of an earlier page").optional(),
  }),
);

export async function queryPage(
  snapshot: Snapshot,
  { limit, cursor, ...filter }: z.output<typeof querySchema>,
): Promise<Page> {
  const until = cursor ? Math.min(timeOfId(cursor) + 1, filter.until ?? LATEST_TIME) : filter.until;
  const source = await sourceOf(snapshot, filter, true);
  const select = <Result>(fields: string, since: number | undefined, order: string): Promise<Result[]> => {
    const { sql, values } = selectionFrom(source, { ...filter, since, until });
    const statement = `SELECT ${fields} ${sql} ${cursor ? "AND id < ?" : ""} ORDER BY ${order} DESC LIMIT ?`;
    return snapshot.all(statement, [...values, ...(cursor ? [cursor] : []), limit + 1]);
  };
  // An index by time tells how far back the page reaches, so that only those rows are sorted by id.
  const oldest = source.isByTime
    ? (await select<{ time: number }>("time", filter.since, "time")).at(-1)
    : undefined;
  if (source.isByTime && !oldest) return { records: [] };
  const rows = await select<RecordRow>(RECORD_FIELDS, oldest?.time ?? filter.since, "id");
  const records = rows.slice(0, limit).map(readRecord);
  return rows.length > limit ? { records, cursor: rows[limit - 1]?.id } : { records };
}

import * as z from "zod";
import type { AuditRecord } from "../record/record.ts";
import type { Snapshot } from "../stores/sql/database.ts";
import { RECORD_FIELDS, type RecordRow, readRecord } from "../stores/sql/row.ts";
import { type Filter, filterShape, refusingUndefined, SCOPING_FILTERS, selectionOf } from "./filter.ts";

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
  const { sql, values } = await selectionOf(snapshot, filter);
  const rows = await snapshot.all<RecordRow>(
    `SELECT ${RECORD_FIELDS} ${sql} ${cursor ? "AND id < ?" : ""} ORDER BY id DESC LIMIT ?`,
    [...values, ...(cursor ? [cursor] : []), limit + 1],
  );
  const records = rows.slice(0, limit).map(readRecord);
  return rows.length > limit ? { records, cursor: rows[limit - 1]?.id } : { records };
}

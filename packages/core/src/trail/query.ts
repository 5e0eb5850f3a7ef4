import * as z from "zod/mini";
import {
  type Filter,
  filterShape,
  refusingUndefined,
  SCOPING_FILTERS,
  type Selection,
} from "../ports/filter.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { AuditRecord } from "../record/record.ts";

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

const LIMIT = "expected a whole number from 1 to 1,000";
export const limitSchema = z._default(z.int(LIMIT).check(z.gte(1, LIMIT), z.lte(1000, LIMIT)), 100);

export const querySchema = refusingUndefined(
  SCOPING_FILTERS,
  z.strictObject({
    ...filterShape,
    limit: limitSchema,
    cursor: z.optional(z.guid("expected the cursor of an earlier page")),
  }),
);

export async function queryPage(
  reader: StoreReader,
  { limit, cursor, ...selection }: Selection & { limit: number; cursor?: string },
): Promise<Page> {
  const found = await reader.query(selection, { limit: limit + 1, before: cursor?.toLowerCase() });
  const records = found.slice(0, limit);
  return found.length > limit ? { records, cursor: records.at(-1)?.id } : { records };
}

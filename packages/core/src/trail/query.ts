import * as z from "zod";
import { type Filter, filterShape, refusingUndefined, SCOPING_FILTERS, type Selection } from "../ports/filter.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { AuditRecord } from "../record/record.ts";



export async function queryPage(
  reader: StoreReader,
  { limit, cursor, ...selection }: Selection & { limit: number; cursor?: string },
): Promise<Page> {
  const found = await reader.query(selection, { limit: limit + 1, before: cursor?.toLowerCase() });
  const records = found.slice(0, limit);
  return found.length > limit ? { records, cursor: records.at(-1)?.id } : { records };
}

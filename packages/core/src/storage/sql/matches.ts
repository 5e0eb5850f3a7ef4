import { setImmediate as nextTurn } from "node:timers/promises";
import { type AuditError, notAvailable } from "../../base/errors.ts";
import { readRecord } from "../../format/entry.ts";
import type { Selection } from "../../ports/filter.ts";
import { matches } from "../../ports/matching.ts";
import type { AuditRecord } from "../../record/record.ts";
import type { Layout } from "./layout.ts";

const PAGE_RECORDS = 500;

export function tooSlow(): AuditError {
  return notAvailable("The query took too long and was cut off. Narrow it, by time or by another filter.", {
    reason: "timeout",
  });
}

/** A record whose fields were edited into other types matches nothing. */
export function isMatch(record: AuditRecord, selection: Selection): boolean {
  try {
    return matches(record, selection);
  } catch {
    return false;
  }
}

/** The records that match, newest first, a page at a time. The first read is for `limit` of them. */
export async function* newestMatches(
  layout: Layout,
  selection: Selection,
  { before, limit = PAGE_RECORDS }: { before?: string; limit?: number } = {},
): AsyncGenerator<AuditRecord[]> {
  const deadline = performance.now() + (selection.timeout_ms ?? Number.POSITIVE_INFINITY);
  for (let page = { before, limit }; ; ) {
    const lists = await layout.newest(selection, page);
    // What lies past the end of any list waits for the next page, since that list may have newer records than it.
    const next = lists
      .flatMap((list) => list.next ?? [])
      .sort()
      .at(-1);
    const entries = lists
      .flatMap((list) => list.entries)
      .filter(({ id }) => next === undefined || lists.length === 1 || id >= next);
    if (lists.length > 1) entries.sort((a, b) => (a.id < b.id ? 1 : -1));
    // An unreadable record is shown wherever its columns put it, but never on the word of a column that scopes.
    const isUnscoped = selection.tenant_id === undefined && selection.principal_id === undefined;
    yield entries
      .map(readRecord)
      .filter((record) => isMatch(record, selection) || (isUnscoped && record.action === "audit.unreadable"));
    if (next === undefined || (page.before !== undefined && next >= page.before)) return;
    if (performance.now() > deadline) throw tooSlow();
    page = { before: next, limit: PAGE_RECORDS };
    await nextTurn();
  }
}

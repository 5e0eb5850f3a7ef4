import type { StreamedPage } from "../format/page.ts";
import type { AuditRecord } from "../record/record.ts";
import type { CheckedFilter } from "./filter.ts";
import { matches } from "./matching.ts";
import { RemovalCheck, type RemovalCheckSettings, readLeniently } from "./removal-check.ts";

/** Of the records that match, those from before a time (in epoch milliseconds) go. */
export interface Cutoff {
  match: CheckedFilter;
  before: number;
}

/** A record that is old enough to go. */
export interface Expired {
  seq: number;
  hash: string | null;
  /** The index of its rule. */
  rule: number;
  size: number;
  /** It fails its check. */
  fails?: true;
  /** Why it stays all the same. `explains` is a record that accounts for earlier ones, and goes after them. */
  obstacle?: "held" | "failed" | "explains";
}

const EXPLAINING: readonly string[] = ["audit.erased", "audit.pruned", "audit.break"];
/** The filters on the envelope whose values are a programmer's words or times. */
export const IMPERSONAL_FILTERS: readonly string[] = [
  "kind",
  "action",
  "action_prefix",
  "outcome",
  "method",
  "route",
  "status",
  "since",
  "until",
];
const ON_ENVELOPE: readonly string[] = [...IMPERSONAL_FILTERS, "tenant_id"];

/** The index of the first rule that matches, if the record is past its cut-off. */
export function expiredBy(rules: readonly Cutoff[], record: AuditRecord): number | undefined {
  const index = rules.findIndex(({ match }) => matches(record, match));
  return Date.parse(record.time) < (rules[index]?.before ?? 0) ? index : undefined;
}

function findExpired(
  settings: RemovalCheckSettings & { rules: Cutoff[] },
): (page: StreamedPage) => Expired[] {
  const { rules, holds } = settings;
  const check = new RemovalCheck(settings);
  const filters = rules.flatMap(({ match }) =>
    Object.entries(match).filter(([, value]) => value !== undefined),
  );
  // The parts are most of a record, and slow to parse.
  const needsParts = holds.length > 0 || filters.some(([name]) => !ON_ENVELOPE.includes(name));
  return ({ entries }) => {
    const found: Expired[] = [];
    for (const entry of entries) {
      const record = readLeniently(entry, needsParts);
      const rule = expiredBy(rules, record);
      if (rule === undefined) continue;
      const size = (entry.actor?.length ?? 0) + (entry.content?.length ?? 0);
      const expired: Expired = { seq: entry.seq, hash: entry.hash, rule, size };
      if (check.findFault(entry)) expired.fails = true;
      if (check.isHeld(record)) expired.obstacle = "held";
      else if (record.kind === "system" && EXPLAINING.includes(record.action)) expired.obstacle = "explains";
      found.push(expired);
    }
    return found;
  };
}

export const RETENTION_JOBS = { expired: findExpired };

import { type ChainPage, readRecord } from "../format/entry.ts";
import type { AuditRecord } from "../record/record.ts";
import type { CheckedFilter } from "./filter.ts";
import { matches } from "./matching.ts";
import { RemovalCheck, type RemovalCheckSettings } from "./removal-check.ts";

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
  /** Why it stays all the same. `explains` is a record that accounts for earlier ones, and goes after them. */
  obstacle?: "held" | "failed" | "explains";
}

const EXPLAINING: readonly string[] = ["audit.erased", "audit.pruned", "audit.break"];

/** The index of the first rule that matches, if the record is past its cut-off. */
export function expiredBy(rules: readonly Cutoff[], record: AuditRecord): number | undefined {
  const index = rules.findIndex(({ match }) => matches(record, match));
  return Date.parse(record.time) < (rules[index]?.before ?? 0) ? index : undefined;
}

function findExpired(settings: RemovalCheckSettings & { rules: Cutoff[] }): (page: ChainPage) => Expired[] {
  const check = new RemovalCheck(settings);
  return ({ entries }) =>
    entries.flatMap((entry) => {
      const record = readRecord(entry);
      const rule = expiredBy(settings.rules, record);
      if (rule === undefined) return [];
      const size = (entry.actor?.length ?? 0) + (entry.content?.length ?? 0);
      const expired: Expired = { seq: entry.seq, hash: entry.hash, rule, size };
      if (check.findFault(entry)) expired.obstacle = "failed";
      else if (check.isHeld(record)) expired.obstacle = "held";
      else if (record.kind === "system" && EXPLAINING.includes(record.action)) expired.obstacle = "explains";
      return [expired];
    });
}

export const RETENTION_JOBS = { expired: findExpired };

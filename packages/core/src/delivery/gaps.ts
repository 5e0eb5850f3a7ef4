import { type Draft, systemDraft } from "../record/draft.ts";
import type { SystemFacts } from "../record/system.ts";

/** The reasons that an `audit.gap` can give, with what the log says of each. */
export const LOSSES = {
  queue_full: "the queue is full. Look at the store and the journal's disk, or raise the `queue` option",
  spool_full: "a process ended with records that its journal had no room for",
  spool_damaged: "a part of the journal is damaged or missing",
  refused: "the sink refuses them, and there is no journal to set them aside in",
} as const;

export type GapReason = keyof typeof LOSSES;
export type GapFacts = Omit<SystemFacts["audit.gap"], "from" | "to"> & { reason: GapReason };

export function gapDraft(instance: string, facts: GapFacts, from: number, to: number = Date.now()): Draft {
  const when = { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
  return systemDraft(instance, "audit.gap", { ...facts, ...when });
}

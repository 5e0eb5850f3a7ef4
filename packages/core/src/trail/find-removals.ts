import { type ControlRecord, rangesOf, type SeqRuns } from "../record/control.ts";
import type { Trail } from "./trail.ts";
import { readControl } from "./verify-store.ts";

function includes(runs: SeqRuns, seq: number): boolean {
  return [...rangesOf(runs)].some(([first, last]) => first <= seq && seq <= last);
}

function names({ action, system }: ControlRecord, chain: string, seq: number): boolean {
  if (action === "audit.erased")
    return system.chain === chain && (includes(system.actor, seq) || includes(system.content, seq));
  if (action === "audit.removed") return system.chain === chain && includes(system.seqs, seq);
  return action === "audit.pruned" && system.chain === chain && system.first_seq <= seq && seq <= system.seq;
}

/** The control chain's checked records that erased a part of a record or removed it, oldest first. */
export async function findRemovals(trail: Trail, chain: string, seq: number): Promise<ControlRecord[]> {
  const naming = (await readControl(trail)).records.filter((record) => names(record, chain, seq));
  // Each later pruning covers the record again.
  const removal = naming.findIndex(({ action }) => action !== "audit.erased");
  return removal < 0 ? naming : naming.slice(0, removal + 1);
}

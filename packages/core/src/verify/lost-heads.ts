import type { SignedHead } from "../format/checkpoint.ts";
import type { Comparison } from "./chain-walk.ts";
import { type Findings, markOf } from "./findings.ts";
import type { Finding } from "./problems.ts";

/** A head that a chain once had, and no longer has. */
export interface LostHead {
  head: SignedHead;
  comparison: Comparison;
  /** What says that it had, such as "the checkpoint". */
  source: string;
  /** Where the chain ends now. */
  lastSeq: number;
}

export function isLost(comparison: Comparison): boolean {
  return comparison === "cut" || comparison.startsWith("changed");
}

export function findingOf({ head, comparison, source, lastSeq }: LostHead): Finding {
  const { chain, seq, hash, root } = head;
  const finding = {
    chain,
    seq,
    through: seq,
    mark: markOf(seq, comparison === "changed_before" ? root : hash),
  };
  if (comparison === "changed_before") {
    const what = `and those before it do not give the root that ${source} has: one of them was rewritten`;
    return { ...finding, reason: "rolled_back", what };
  }
  if (comparison === "changed") {
    const what = `is not the one in ${source}: at or before it, the chain was rehashed, or rolled back and written again`;
    return { ...finding, reason: "rolled_back", what };
  }
  if (lastSeq === 0) {
    const what = `is missing: ${source} has this chain, and none of it is here`;
    return { ...finding, seq: 1, reason: "chain_removed", what };
  }
  const what = `is missing, and ${source} has it: the end was cut off, or this is an older copy`;
  return { ...finding, seq: lastSeq + 1, reason: "cut_off", what };
}

/**
 * Each lost head is a finding that must be acknowledged, but one loss is listed once: by the furthest head that
 * was cut off, and the earliest that differs. A root that a known fault explains is not listed.
 */
export function reportLostHeads(lost: readonly LostHead[], findings: Findings): void {
  const changed = lost
    .filter(({ comparison }) => comparison !== "cut")
    .sort((a, b) => a.head.seq - b.head.seq);
  const cut = lost.filter(({ comparison }) => comparison === "cut").sort((a, b) => b.head.seq - a.head.seq);
  const seen = new Set<string>();
  for (const one of [...changed, ...cut]) {
    const finding = findingOf(one);
    const { chain, reason, mark, seq } = finding;
    if (seen.has(`${mark} ${chain}`)) continue;
    const kind = `${reason} ${findings.isAcknowledged(finding)} ${chain}`;
    const isExplained = one.comparison === "changed_before" && findings.firstConclusive(chain) <= seq;
    findings.report(finding, !isExplained && !seen.has(kind));
    seen.add(`${mark} ${chain}`);
    if (!isExplained) seen.add(kind);
  }
}

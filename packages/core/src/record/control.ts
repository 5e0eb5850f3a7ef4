import type { Json } from "./values.ts";

/** Who ordered a change to the trail, and why. */
export interface Order {
  by: string;
  reason: string;
}

/** Ascending numbers, as pairs of how many to skip and how many to take: 3, 4, 5, 9 is `[2, 3, 3, 1]`. */
export type SeqRuns = number[];

/**
 * The facts of the control chain's records. In records of version 1, `audit.erased` and `audit.pruned` stand
 * in the chain that they concern, and have other facts.
 */
export interface ControlFacts {
  "audit.erased": Order & { chain: string; actor: SeqRuns; content: SeqRuns };
  /** Each record leaves a stub. `digest` is the SHA-256 of their hashes' hex, joined in order. */
  "audit.removed": Order & { chain: string; seqs: SeqRuns; digest: string; rule: Json };
  /**
   * Nothing is left of the chain up to `seq`, whose hash was `hash`. `subtrees` are the roots of the complete
   * subtrees that cover the records from `first_seq` to `seq`, left to right.
   */
  "audit.pruned": Order & {
    chain: string;
    first_seq: number;
    seq: number;
    hash: string;
    subtrees: string[];
    rule: Json;
  };
  /** `subject` is a keyed hash, since this chain is never erased. */
  "audit.held": Order & { key: "tenant_id" | "principal_id"; subject: string };
  /** `hold` is the `seq` of an `audit.held`. */
  "audit.released": Order & { hold: number };
  "audit.acknowledged": Order & { findings: Json[] };
  /** The key sealed nothing past these heads, and their roots vouch for what it sealed before. */
  "audit.key_retired": Order & {
    key_id: string;
    generated?: true;
    heads: { chain: string; first_seq: number; seq: number; hash: string; root: string }[];
  };
}

/** The numbers must be ascending. */
export function toRuns(seqs: readonly number[]): SeqRuns {
  const runs: SeqRuns = [];
  let last = 0;
  for (const seq of seqs) {
    if (seq === last + 1 && runs.length > 0) (runs[runs.length - 1] as number)++;
    else runs.push(seq - last - 1, 1);
    last = seq;
  }
  return runs;
}

export function* fromRuns(runs: SeqRuns): Generator<number> {
  let seq = 0;
  for (let index = 1; index < runs.length; index += 2) {
    seq += runs[index - 1] as number;
    for (let left = runs[index] as number; left > 0; left--) yield ++seq;
  }
}

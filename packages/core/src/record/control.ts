/** Who ordered a change to the trail, and why. */
export interface Order {
  by: string;
  reason: string;
}

/** Ascending numbers, as pairs of how many to skip and how many to take: 3, 4, 5, 9 is `[2, 3, 3, 1]`. */
export type SeqRuns = number[];

/** A chain's last record, and the root of the tree over the records from `first_seq` to it. */
export interface TreeHead {
  chain: string;
  first_seq: number;
  seq: number;
  hash: string;
  root: string;
}

/** What a verification found, exactly enough to tell it from any other finding. */
export interface AcknowledgedFinding {
  chain: string;
  seq: number;
  through: number;
  reason: string;
  /** A hash of the record as it was found, or of the head that was lost. */
  mark: string;
}

/**
 * The facts of the control chain's records. In records of version 1, `audit.erased` and `audit.pruned` stand
 * in the chain that they concern, and have other facts.
 */
export interface ControlFacts {
  "audit.erased": Order & { chain: string; actor: SeqRuns; content: SeqRuns };
  /** Each record leaves a stub. `digest` is the SHA-256 of their hashes' hex, joined in order. */
  "audit.removed": Order & { chain: string; seqs: SeqRuns; digest: string; rule: unknown };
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
    rule: unknown;
  };
  /** `subject` is a keyed hash, since this chain is never erased. */
  "audit.held": Order & { key: "tenant_id" | "principal_id"; subject: string; target_types?: string[] };
  /** `hold` is the `seq` of an `audit.held`. */
  "audit.released": Order & { hold: number };
  /** `heads` fix what the trail was then, so that a further loss cannot hide behind an acknowledged one. */
  "audit.acknowledged": Order & {
    findings: AcknowledgedFinding[];
    heads: TreeHead[];
    holds_may_be_missing?: boolean;
  };
  /** The key sealed nothing past these heads, and their roots vouch for what it sealed before. */
  "audit.key_retired": Order & {
    key_id: string;
    /** Raw, in hex. It checks the checkpoints that the key signed. */
    public_key: string;
    generated?: true;
    heads: TreeHead[];
  };
}

export type ControlRecord = {
  [Action in keyof ControlFacts]: {
    seq: number;
    id: string;
    time: string;
    action: Action;
    system: ControlFacts[Action];
  };
}[keyof ControlFacts];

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

/** The first and last number of each run. */
export function* rangesOf(runs: SeqRuns): Generator<[number, number]> {
  let last = 0;
  for (let index = 1; index < runs.length; index += 2) {
    const first = last + (runs[index - 1] as number) + 1;
    last = first + (runs[index] as number) - 1;
    yield [first, last];
  }
}

export function* fromRuns(runs: SeqRuns): Generator<number> {
  for (const [first, last] of rangesOf(runs)) for (let seq = first; seq <= last; seq++) yield seq;
}

import type { SealFault } from "../seal/seal.ts";

export type ProblemReason =
  | SealFault["reason"]
  | "missing"
  | "out_of_order"
  | "broken_link"
  | "wrong_store"
  | "edited_column"
  | "damaged_index"
  | "unreadable"
  | "unrecorded_erasure"
  | "forged_erasure"
  | "unrecorded_pruning"
  | "forged_pruning"
  | "break"
  | "cut_off"
  | "rolled_back"
  | "chain_removed"
  | "bad_checkpoint"
  | "unvouched"
  | "nothing_checked";

export interface Problem {
  /** Empty, with `seq` 0, for a problem that is no one chain's. */
  chain: string;
  seq: number;
  /** The last record, where the problem holds for several in a row. */
  through_seq?: number;
  reason: ProblemReason;
  message: string;
}

export interface ChainReport {
  chain: string;
  first_seq: number;
  last_seq: number;
  /** No problem was found up to this record. */
  intact_through: number;
  /** The checkpoint proves the chain up to this record. 0 without one. */
  vouched_through: number;
}

/** An `audit.gap`: records that were never stored. */
export interface Gap {
  chain: string;
  seq: number;
  reason: string;
  dropped?: number;
  from: string;
  to: string;
}

/** An `audit.started` with no `audit.stopped`: a process that still runs, or was killed. */
export interface OpenRun {
  chain: string;
  seq: number;
  run_id: string;
  started: string;
}

export interface Verification {
  ok: boolean;
  checked: number;
  /** The first 1,000. */
  problems: Problem[];
  problem_count: number;
  /** False if records were checked one by one, so that a missing one would not show. */
  completeness_checked: boolean;
  chains: ChainReport[];
  /** Facts, like `unstopped_runs`, and not tampering. */
  gaps: Gap[];
  unstopped_runs: OpenRun[];
  /** What this verification could not show. */
  notes: string[];
}

const MAX_PROBLEMS = 1000;
const RUNS_ON: readonly ProblemReason[] = ["unsealed", "unknown_key", "bad_mac", "unrecorded_erasure"];

/** What a verification has found so far. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly gaps: Gap[] = [];
  readonly runs: Map<string, OpenRun> = new Map();
  count: number = 0;
  readonly #firstAtFault: Map<string, number> = new Map();

  /** For a chain, `what` completes a sentence that starts with the record. */
  add(chain: string, seq: number, reason: ProblemReason, what: string, through?: number): void {
    this.#firstAtFault.set(chain, Math.min(seq, this.#firstAtFault.get(chain) ?? seq));
    const last = this.problems.at(-1);
    const isSameRun =
      last?.chain === chain && last.reason === reason && (last.through_seq ?? last.seq) + 1 === seq;
    if (isSameRun && RUNS_ON.includes(reason)) {
      last.through_seq = seq;
    } else if (++this.count <= MAX_PROBLEMS) {
      const message = chain ? `Record ${seq} of ${chain} ${what}.` : what;
      this.problems.push({
        chain,
        seq,
        ...(through && through > seq && { through_seq: through }),
        reason,
        message,
      });
    }
  }

  intactThrough(chain: string, lastSeq: number): number {
    return Math.max(0, Math.min(lastSeq, (this.#firstAtFault.get(chain) ?? Number.POSITIVE_INFINITY) - 1));
  }
}

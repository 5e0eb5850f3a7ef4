import type { SealFault } from "../format/seal.ts";

export type ProblemReason =
  | SealFault["reason"]
  | "missing"
  | "out_of_order"
  | "duplicate"
  | "broken_link"
  | "wrong_store"
  | "edited_column"
  | "damaged_index"
  | "unreadable"
  | "unrecorded_erasure"
  | "forged_erasure"
  | "unvouched_erasure"
  | "unrecorded_pruning"
  | "forged_pruning"
  | "unvouched_pruning"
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
  /** Further records, the first 1,000, where one cause touches many that are not in a row. */
  also?: number[];
  reason: ProblemReason;
  message: string;
}

export interface ChainReport {
  chain: string;
  first_seq: number;
  last_seq: number;
  /** No problem was found up to this record. 0 where completeness was not checked. */
  intact_through: number;
  /** The checkpoint proves the chain up to this record. 0 without one, or if a problem lies in that part. */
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

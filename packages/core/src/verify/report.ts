import type { SealFault } from "../format/seal.ts";
import type { Order } from "../record/control.ts";
import type { Json } from "../record/record.ts";

export type ProblemReason =
  | SealFault["reason"]
  | "missing"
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
  | "unrecorded_removal"
  | "forged_removal"
  | "unvouched_removal"
  | "retired_key"
  | "break"
  | "cut_off"
  | "rolled_back"
  | "chain_removed"
  | "incomplete_copy"
  | "bad_checkpoint"
  | "hidden_checkpoint"
  | "replaced_checkpoint"
  | "bad_proof"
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
  /** A checkpoint proves the chain up to this record. 0 without one, or if a problem lies in that part. */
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

/** A problem that an `audit.acknowledged` names. It is listed for good, and fails nothing. */
export interface AcknowledgedProblem extends Problem {
  acknowledgement: Order & { seq: number; time: string };
}

/** A recorded erasure, removal or pruning. */
export interface Removal extends Partial<Order> {
  action: "audit.erased" | "audit.removed" | "audit.pruned";
  time: string;
  /** The chain that lost records or parts. */
  chain: string;
  records: number;
}

export interface CheckpointReport {
  time: string;
  key_id: string;
  /** Its signature is good, and nothing that is here contradicts it. */
  holds: boolean;
  /** How many of the records that it signed are proven unchanged. A removed one counts by its hash. */
  proven: number;
  /** Of those that it signed: the erasures and removals after it was taken. One record can have several. */
  removed_since: number;
  /** And how many were pruned. */
  pruned_since: number;
  message: string;
}

/** What the signer of a proof export states. */
export interface ProofReport {
  time: string;
  filter: Json;
  records: number;
  /** Matching records that it does not show, for a fault that was acknowledged. */
  left_out?: number;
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
  acknowledged: AcknowledgedProblem[];
  /** Oldest first. */
  checkpoints: CheckpointReport[];
  /** Those after the oldest checkpoint: the first 1,000. */
  removals: Removal[];
  /** For a proof export whose statement holds. */
  proof?: ProofReport;
  /** Facts, like `unstopped_runs`, and not tampering. */
  gaps: Gap[];
  unstopped_runs: OpenRun[];
  /** What this verification could not show. */
  notes: string[];
}

export type Verdict = "intact" | "tampered" | "unverified";

/** True if the problem says that something to judge by is lacking, and nothing against the records. */
export function isInconclusive(reason: ProblemReason, isComplete: boolean = true): boolean {
  // The `audit.erased` that accounts for a missing part may simply lie outside a selection.
  if (reason === "unrecorded_erasure") return !isComplete;
  return (
    reason.startsWith("unvouched") || ["unknown_key", "incomplete_copy", "nothing_checked"].includes(reason)
  );
}

export function verdictOf({ ok, problems, completeness_checked }: Verification): Verdict {
  if (ok) return "intact";
  return problems.every(({ reason }) => isInconclusive(reason, completeness_checked))
    ? "unverified"
    : "tampered";
}

import type { AuditStatus } from "../base/errors.ts";
import type { Outcome, Via } from "./values.ts";

export type Access = "read" | "write";
export type FinalOutcome = Outcome | "unknown";

/** What the acknowledging hop knew and had verified. Caller text never fills these. */
export interface AnchorFacts {
  anchor_kind: "admitted_execution" | "early_refusal";
  /** `describe` has a principal, but no operation and no access. */
  activity?: "invoke" | "describe";
  /** How far an early refusal got, such as `authentication`. */
  stage?: string;
  access?: Access;
  hop_role: "gateway" | "leaf";
  request_id?: string;
  principal_ref?: string;
  operation_id?: string;
  connection_ref?: string;
  descriptor_revision?: string;
  attempt_id?: string;
}

export interface FinalObservation {
  /** A UUID, allocated before the first append and kept for every retry. */
  observation_id: string;
  outcome: FinalOutcome;
  code?: string;
  /** Default: now. A retry that leaves it out is compared on the other fields, and the first time stands. */
  recorded_at?: string;
}

/** The `execution` field of a record: one of the three steps of an execution. */
export type ExecutionPayload =
  | ({ step: "anchor"; recorded_at: string } & AnchorFacts)
  | { step: "link"; attempt_id: string }
  | ({ step: "final"; recorded_at: string } & FinalObservation);

/** An execution's public identity. */
export interface ExecutionRef {
  instance: string;
  audit_ref: string;
}

/** An execution as its steps add up. */
export interface Execution extends ExecutionRef {
  state: "Anchored" | "FinalObserved";
  anchor: AnchorFacts & { recorded_at: string };
  final?: FinalObservation & { recorded_at: string };
}

export interface PreparedAttempt {
  id: string;
  instance: string;
  connection_ref?: string;
}

/** The app's own record of a mutation, which is made after the anchor and before dispatch. */
export interface Attempt {
  prepare(anchor: ExecutionRef): PreparedAttempt | Promise<PreparedAttempt>;
  abort(id: string, reason: "not_attempted"): unknown;
}

export type AnchorResult =
  | ({ decision: "allow" } & ExecutionRef)
  | { decision: "capacity" | "unavailable"; instance: string; audit_ref: null };

export type LinkAnswer =
  | "AttemptLinked"
  | "AttemptLinkRepeated"
  | "AttemptLinkRefused"
  | "AttemptLinkConflict"
  | "AuditStateConflict"
  | "AttemptLinkUnavailable"
  | "AuditRecordNotFound";

export type FinalAnswer =
  "FinalAppended" | "FinalRepeated" | "FinalConflict" | "FinalUnavailable" | "AuditRecordNotFound";

export type StepAnswer = "allow" | "capacity" | "unavailable" | LinkAnswer | FinalAnswer;

/** `ok` says that the step is durable, whether this call or an earlier one stored it. */
export interface StepResult<Answer> {
  ok: boolean;
  answer: Answer;
}

export type ResolveResult = { answer: "found"; record: Execution } | { answer: "absent" | "unavailable" };

export interface ExecuteInput {
  principal_ref: string;
  /** Who really acts for the principal. */
  via?: Via;
  /** Required, like `access`, unless `activity` is `describe`. */
  operation_id?: string;
  access?: Access;
  activity?: "invoke" | "describe";
  hop_role?: "gateway" | "leaf";
  tenant_id?: string;
  request_id?: string;
  connection_ref?: string;
  descriptor_revision?: string;
  attempt?: Attempt;
}

/** What a dispatch is told, and what it can say back. */
export interface DispatchContext extends ExecutionRef {
  /** Replaces the outcome that returning (`success`) or throwing (`failure`) would give. */
  setOutcome(outcome: FinalOutcome, code?: string): void;
  /** On a gateway: the leaf's reference, to be returned beside this hop's own. */
  setSource(source: SourceAudit): void;
}

export interface SourceAudit extends ExecutionRef {
  audit_status?: AuditStatus;
}

export interface ExecuteResult<Result> extends ExecutionRef {
  audit_status: "complete" | "incomplete";
  result: Result;
  source_audit?: SourceAudit;
}

/** Permission to dispatch, once: the anchor, and the attempt link if there is an attempt, are durable. */
export interface Admission extends ExecutionRef {
  /**
   * Appends the final observation. Never rejects, and answers within `gate.timeoutMs`; after
   * `incomplete` the same observation is still retried. A second call gives the first one's answer.
   * A `code` that is not up to 64 printable ASCII characters is left out.
   */
  finish(outcome: FinalOutcome, code?: string): Promise<"complete" | "incomplete">;
  /** In place of dispatching: aborts the attempt, if any, and finishes as `failure` with `not_attempted`. */
  cancel(): Promise<"complete" | "incomplete">;
}

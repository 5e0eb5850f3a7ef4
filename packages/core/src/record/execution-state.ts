import type { Execution, ExecutionPayload, ExecutionRef, StepAnswer } from "./execution.ts";

export const STEP_ACTIONS = { anchor: "audit.anchor", link: "audit.link", final: "audit.final" } as const;

/** The contract's answer to a step. Capacity and time are the store's to judge. */
export function answerStep(execution: Execution | undefined, payload: ExecutionPayload): StepAnswer {
  if (payload.step === "anchor") return execution ? "unavailable" : "allow";
  if (!execution) return "AuditRecordNotFound";
  if (payload.step === "final") {
    if (!execution.final) return "FinalAppended";
    const { observation_id, outcome, code } = execution.final;
    const isSame =
      observation_id === payload.observation_id && outcome === payload.outcome && code === payload.code;
    return isSame ? "FinalRepeated" : "FinalConflict";
  }
  const { anchor_kind, access, attempt_id } = execution.anchor;
  if (execution.final) return "AuditStateConflict";
  if (access !== "write" || anchor_kind !== "admitted_execution") return "AttemptLinkRefused";
  if (attempt_id === undefined) return "AttemptLinked";
  return attempt_id === payload.attempt_id ? "AttemptLinkRepeated" : "AttemptLinkConflict";
}

export function isAppended(answer: StepAnswer): boolean {
  return answer === "allow" || answer === "AttemptLinked" || answer === "FinalAppended";
}

export function isFinalStored(answer: StepAnswer): boolean {
  return answer === "FinalAppended" || answer === "FinalRepeated";
}

/** The execution after one more of its stored steps. */
export function applyStep(
  ref: ExecutionRef,
  execution: Execution | undefined,
  payload: ExecutionPayload,
): Execution | undefined {
  if (payload.step === "anchor") {
    const { step: _, ...anchor } = payload;
    return { instance: ref.instance, audit_ref: ref.audit_ref, state: "Anchored", anchor };
  }
  if (!execution) return undefined;
  if (payload.step === "link") {
    return { ...execution, anchor: { ...execution.anchor, attempt_id: payload.attempt_id } };
  }
  const { step: _, ...final } = payload;
  return { ...execution, state: "FinalObserved", final };
}

import { SEVERITY_OF } from "../event/fields.ts";
import type { Draft } from "../record/draft.ts";
import type { ExecutionPayload, ExecutionRef } from "../record/execution.ts";
import { STEP_ACTIONS } from "../record/execution-state.ts";
import type { Stamp } from "../record/id.ts";
import { type Envelope, FORMAT_VERSION } from "../record/record.ts";

/** A step has no erasable part and is bounded. The keys of `execution` must be in alphabetical order. */
export function stepDraft(
  ref: ExecutionRef,
  stamp: Stamp,
  execution: ExecutionPayload,
  tenant?: string,
): Draft {
  const outcome = execution.step === "final" ? execution.outcome : undefined;
  const envelope: Envelope = {
    action: STEP_ACTIONS[execution.step],
    audit_ref: ref.audit_ref,
    execution,
    id: stamp.id,
    instance_id: ref.instance,
    kind: "execution",
    outcome,
    severity: outcome ? SEVERITY_OF[outcome] : "info",
    tenant_id: tenant,
    time: stamp.time,
    v: FORMAT_VERSION,
  };
  return JSON.stringify(envelope);
}

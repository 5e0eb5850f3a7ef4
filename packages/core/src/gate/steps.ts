import { SEVERITY_OF } from "../event/fields.ts";
import { type Draft, toDraft } from "../record/draft.ts";
import type { ExecutionPayload, ExecutionRef } from "../record/execution.ts";
import { STEP_ACTIONS } from "../record/execution-state.ts";
import type { Stamp } from "../record/id.ts";
import { type Envelope, FORMAT_VERSION, type Via } from "../record/record.ts";

/** Only an anchor is given `tenant` and `via`. The store copies its tenant onto the later steps. */
export function stepDraft(
  ref: ExecutionRef,
  stamp: Stamp,
  execution: ExecutionPayload,
  tenant?: string,
  via?: Via,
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
  return toDraft(envelope, { via });
}

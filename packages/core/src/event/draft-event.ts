import { AuditError } from "../base/errors.ts";
import { type Draft, toDraft } from "../record/draft.ts";
import { newStamp } from "../record/id.ts";
import { toIdentity } from "../record/identity.ts";
import { fitsIn, MAX_VALUE_BYTES, TRUNCATED } from "../record/limits.ts";
import { FORMAT_VERSION, type Json, OUTCOMES, SEVERITIES } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";
import type { AuditEvent, EventOrigin, ServiceEvent } from "./event.ts";
import { invalidField, readAction, readTarget, SEVERITY_OF } from "./fields.ts";

export interface DraftedEvent {
  /** Absent if the event has no usable action. */
  draft?: Draft;
  fault?: AuditError;
}

/** The origin of an event that is trusted to name its own principal and tenant. */
export const NAMED_IN_EVENT: EventOrigin = Object.freeze({});

function readId(field: string, value: unknown): string | undefined {
  const id = toIdentity(value);
  if (id === undefined && value !== undefined && value !== null) throw invalidField(field, "expected an id");
  return id;
}

function oneOf<Value>(field: string, value: unknown, allowed: readonly Value[], fallback: Value): Value {
  if (value === undefined) return fallback;
  if (allowed.includes(value as Value)) return value as Value;
  throw invalidField(field, `expected one of ${allowed.join(", ")}`);
}

function readDetails({ details, before, after }: AuditEvent, redactor: Redactor): Json | undefined {
  const own = redactor.value(details);
  if (before === undefined && after === undefined) return own;
  const changes = redactor.changes(before, after) as Record<string, Json>;
  const canMerge =
    typeof own === "object" && own && !Array.isArray(own) && !("before" in own || "after" in own);
  const merged = { ...(own === undefined || canMerge ? own : { details: own }), ...changes };
  return fitsIn(JSON.stringify(merged), MAX_VALUE_BYTES) ? merged : { ...changes, [TRUNCATED]: TRUNCATED };
}

/** Never throws. An event with a bad field is kept without it, marked, so that bad input cannot hide it. */
export function draftEvent(
  event: ServiceEvent,
  origin: EventOrigin,
  instance: string,
  redactor: Redactor,
): DraftedEvent {
  let fault: AuditError | undefined;
  const read = <Value>(field: string, reader: () => Value): Value | undefined => {
    try {
      return reader();
    } catch (error) {
      fault ??= error instanceof AuditError ? error : invalidField(field, "it could not be read");
      return undefined;
    }
  };
  const action = read("action", () => readAction(event.action, redactor));
  if (action === undefined) return { fault };
  const outcome = read("outcome", () => oneOf("outcome", event.outcome, OUTCOMES, "success"));
  const usual = SEVERITY_OF[outcome ?? "unknown"];
  const severity = read("severity", () => oneOf("severity", event.severity, SEVERITIES, usual)) ?? usual;
  const details = read("details", () => readDetails(event, redactor));
  const target = read("target", () => readTarget(event.target));
  const idOf = (field: "principal_id" | "tenant_id"): string | undefined =>
    origin === NAMED_IN_EVENT ? read(field, () => readId(field, event[field])) : origin[field];
  const principal_id = idOf("principal_id");
  const tenant_id = idOf("tenant_id");

  const { id, time } = newStamp();
  const { audit_ref, ip, parent_id, request_id, trace_id } = origin;
  const error = fault ? { code: fault.code, type: fault.name } : origin.error;
  const draft = toDraft(
    {
      action,
      audit_ref,
      error,
      id,
      instance_id: instance,
      kind: "event",
      outcome,
      parent_id,
      severity,
      tenant_id,
      time,
      v: FORMAT_VERSION,
    },
    { ip, principal_id, request_id, trace_id },
    { details, target },
  );
  return { draft, fault };
}

import type { AuditRecord } from "../record/record.ts";

export interface Hidden {
  hidden?: readonly (keyof AuditRecord)[];
}

/** On a record with a `via`, these are the agent's and not the principal's. */
const AGENT_FIELDS: readonly string[] = ["ip", "session_ref", "headers"];

/** Whether `field` is hidden on each record that has a `via`. */
export function isHiddenWithVia(field: string, { hidden }: Hidden): boolean {
  return AGENT_FIELDS.includes(field) && hidden?.includes("via") === true;
}

/** Of a hidden `via`, the type stays. */
export function withoutHidden(record: AuditRecord, view: Hidden): AuditRecord {
  const { hidden } = view;
  if (!hidden) return record;
  const isHidden = (name: string): boolean =>
    hidden.includes(name as never) || (record.via !== undefined && isHiddenWithVia(name, view));
  const shown = Object.fromEntries(Object.entries(record).filter(([name]) => !isHidden(name)));
  if (record.via && !shown.via) shown.via = { type: record.via.type };
  return shown as AuditRecord;
}

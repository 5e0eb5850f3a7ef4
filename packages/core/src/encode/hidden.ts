import type { AuditRecord } from "../record/record.ts";

export interface Hidden {
  hidden?: readonly (keyof AuditRecord)[];
}

/** Of a hidden `via`, the type stays. */
export function withoutHidden(record: AuditRecord, { hidden }: Hidden): AuditRecord {
  if (!hidden) return record;
  const shown = Object.fromEntries(
    Object.entries(record).filter(([name]) => !hidden.includes(name as never)),
  );
  if (record.via && !shown.via) shown.via = { type: record.via.type };
  return shown as AuditRecord;
}

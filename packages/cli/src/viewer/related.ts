import type { AuditRecord, Filter } from "@sealtrail/core";
import { KINDS, type Trail } from "@sealtrail/core/internal";

const MAX_PER_LOOKUP = 200;

export interface Related {
  /** Oldest first. */
  records: AuditRecord[];
  hasMore: boolean;
}

/** The request that a record belongs to, that request's events, and the steps of its execution. */
export async function relatedTo(trail: Trail, record: AuditRecord): Promise<Related> {
  const found = new Map([[`${record.seq} ${record.chain}`, record]]);
  let hasMore = false;

  // A record that was tampered with may hold anything in place of an id.
  async function collect(field: keyof Filter, value: unknown): Promise<AuditRecord[]> {
    if (typeof value !== "string") return [];
    const { records, cursor } = await trail.query({ [field]: value, kind: KINDS, limit: MAX_PER_LOOKUP });
    for (const one of records) found.set(`${one.seq} ${one.chain}`, one);
    hasMore ||= cursor !== undefined;
    return records;
  }

  const sharingRef = await collect("audit_ref", record.audit_ref);
  const anchored = sharingRef.flatMap(({ execution }) =>
    execution?.step === "anchor" ? [execution.request_id] : [],
  );
  const requestId = record.kind === "request" ? record.id : (record.parent_id ?? anchored[0]);
  const [request] = await collect("id", requestId);
  await collect("parent_id", requestId);
  if (request?.audit_ref !== record.audit_ref) await collect("audit_ref", request?.audit_ref);

  return { records: [...found.values()].sort((a, b) => (a.id < b.id ? -1 : 1)), hasMore };
}

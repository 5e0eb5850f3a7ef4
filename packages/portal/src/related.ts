import type { AuditRecord, Filter } from "@sealtrail/core";
import type { Scope } from "@sealtrail/core/internal";
import type { RecordDetail } from "./protocol.ts";

const MAX_PER_LOOKUP = 200;

/** Ids can be forged alike, and a tenant's records have no place. */
function keyOf({ id, chain, seq }: AuditRecord): string {
  return chain === undefined ? id : `${seq} ${chain}`;
}

/** The request that a record belongs to, that request's events, and the steps of its execution. */
export async function relatedTo(scope: Scope, record: AuditRecord): Promise<RecordDetail> {
  const found = new Map([[keyOf(record), record]]);
  let hasMore = false;

  // A record that was tampered with may hold anything in place of an id.
  async function collect(field: keyof Filter, value: unknown): Promise<AuditRecord[]> {
    if (typeof value !== "string") return [];
    const { records, cursor } = await scope.query({
      [field]: value,
      kind: scope.kinds,
      limit: MAX_PER_LOOKUP,
    });
    for (const one of records) if (!found.has(keyOf(one))) found.set(keyOf(one), one);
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

  const records = [...found.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  return { records, index: records.indexOf(record), hasMore };
}

import type { AuditRecord } from "../record/record.ts";
import {
  type Activity,
  activityOf,
  addressOf,
  ifAny,
  principalOf,
  queryStringOf,
  requestIdOf,
  resultOf,
} from "./facts.ts";

const EVENT_TYPES: Record<Activity, string> = {
  create: "creation",
  read: "access",
  update: "change",
  delete: "deletion",
  other: "info",
};

/**
 * The record as an ECS 9.4 document. Fields of free shape are JSON text: as objects, a caller could fill an
 * index's mapping with names, or have records refused by sending one name with two types.
 */
export function toEcs(record: AuditRecord): object {
  const { headers, target, via, duration_ms } = record;
  const principal = principalOf(record);
  const type = EVENT_TYPES[activityOf(record)];
  return {
    "@timestamp": record.time,
    ecs: { version: "9.4.0" },
    event: {
      kind: "event",
      category: ["api"],
      type: record.outcome === "denied" ? [type, "denied"] : [type],
      action: record.action,
      outcome: resultOf(record),
      duration: duration_ms && Math.round(duration_ms * 1e6),
      start: record.occurred_at,
      id: record.id,
      sequence: record.seq,
      hash: record.hash,
      module: "sealtrail",
      dataset: "sealtrail.audit",
    },
    log: { level: record.severity },
    service: ifAny({ name: record.instance_id }),
    user: ifAny({ id: principal, name: record.principal_name }),
    related: via?.id === undefined ? undefined : { user: principal ? [principal, via.id] : [via.id] },
    organization: ifAny({ id: record.tenant_id }),
    entity: target && { target: { id: target.id, sub_type: target.type, name: target.name } },
    source: ifAny({ ip: addressOf(record) }),
    http: ifAny({
      request: ifAny({
        id: requestIdOf(record),
        method: record.method,
        referrer: headers?.referer,
        body: ifAny({ content: JSON.stringify(record.body) }),
      }),
      response: ifAny({ status_code: record.status, body: ifAny({ bytes: record.response_size }) }),
    }),
    url: ifAny({ path: record.path, query: queryStringOf(record) }),
    user_agent: ifAny({ original: headers?.["user-agent"] }),
    trace: ifAny({ id: record.trace_id }),
    error: record.error,
    sealtrail: {
      kind: record.kind,
      outcome: record.outcome,
      chain: record.chain,
      principal_type: record.principal_type,
      via,
      session_ref: record.session_ref,
      targets: record.targets,
      route: record.route,
      audit_ref: record.audit_ref,
      parent_id: record.parent_id,
      sampling_rate: record.sampling_rate,
      execution: record.execution,
      headers: JSON.stringify(headers),
      details: JSON.stringify(record.details),
      system: JSON.stringify(record.system),
    },
  };
}

import type { AuditRecord, Severity } from "../record/record.ts";
import { addressOf, principalOf, queryStringOf, requestIdOf, resultOf } from "./facts.ts";

const SEVERITY_NUMBERS: Record<Severity, number> = { info: 9, warning: 13, error: 17 };

type Values = Record<string, string | number | undefined>;

/** OTLP/JSON writes 64-bit integers as text, and its strings must be valid UTF-8. */
function attributesOf(values: Values, numbers: "intValue" | "doubleValue" = "intValue"): object[] {
  return Object.entries(values).flatMap(([key, value]): object | object[] => {
    if (value === undefined) return [];
    if (typeof value === "string") return { key, value: { stringValue: value.toWellFormed() } };
    return { key, value: { [numbers]: numbers === "intValue" ? String(value) : value } };
  });
}

function errorTypeOf(record: AuditRecord): string | undefined {
  const hasFailed = resultOf(record) === "failure" || record.outcome === "aborted";
  return hasFailed ? (record.error?.type ?? record.outcome) : undefined;
}

function toLogRecord(record: AuditRecord, observed: string): object {
  return {
    timeUnixNano: `${Date.parse(record.time)}000000`,
    observedTimeUnixNano: observed,
    severityNumber: SEVERITY_NUMBERS[record.severity],
    severityText: record.severity,
    eventName: record.action.toWellFormed(),
    traceId: record.trace_id,
    // Whole and with its seal, so that what a collector keeps can still be verified.
    body: { stringValue: JSON.stringify(record) },
    attributes: [
      ...attributesOf({
        "log.record.uid": record.id,
        "user.id": principalOf(record),
        "user.name": record.principal_name,
        "session.id": record.session_ref,
        "client.address": addressOf(record),
        "http.request.method": record.method,
        "http.route": record.route,
        "http.response.status_code": record.status,
        "http.response.body.size": record.response_size,
        "url.path": record.path,
        "url.query": queryStringOf(record),
        "user_agent.original": record.headers?.["user-agent"],
        "error.type": errorTypeOf(record),
        "sealtrail.kind": record.kind,
        "sealtrail.outcome": record.outcome,
        "sealtrail.chain": record.chain,
        "sealtrail.seq": record.seq,
        "sealtrail.tenant_id": record.tenant_id,
        "sealtrail.occurred_at": record.occurred_at,
        "sealtrail.principal_type": record.principal_type,
        "sealtrail.via.id": record.via?.id,
        "sealtrail.via.type": record.via?.type,
        "sealtrail.via.name": record.via?.name,
        "sealtrail.target.type": record.target?.type,
        "sealtrail.target.id": record.target?.id,
        "sealtrail.target.name": record.target?.name,
        "sealtrail.targets": JSON.stringify(record.targets),
        "sealtrail.request_id": requestIdOf(record),
        "sealtrail.parent_id": record.parent_id,
        "sealtrail.audit_ref": record.audit_ref,
      }),
      ...attributesOf({ "sealtrail.duration_ms": record.duration_ms }, "doubleValue"),
    ],
  };
}

/** The body of an OTLP/HTTP request in JSON. Each instance is a resource. */
export function toOtlpRequest(records: readonly AuditRecord[]): object {
  const observed = `${Date.now()}000000`;
  const instances = new Set(records.map(({ instance_id }) => instance_id));
  return {
    resourceLogs: [...instances].map((instance) => ({
      resource: { attributes: attributesOf({ "service.name": instance }) },
      scopeLogs: [
        {
          scope: { name: "sealtrail" },
          logRecords: records
            .filter(({ instance_id }) => instance_id === instance)
            .map((record) => toLogRecord(record, observed)),
        },
      ],
    })),
  };
}

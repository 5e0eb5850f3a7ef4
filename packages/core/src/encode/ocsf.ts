import type { AuditRecord, Severity } from "../record/record.ts";
import {
  type Activity,
  activityOf,
  addressOf,
  ifAny,
  PRODUCT,
  principalOf,
  queryStringOf,
  requestIdOf,
  resultOf,
  targetsOf,
} from "./facts.ts";

const API_ACTIVITY = 6003;
const APPLICATION_ACTIVITY = 6;

type Choice = readonly [id: number, caption: string];

const ACTIVITIES: Record<Activity, Choice> = {
  create: [1, "Create"],
  read: [2, "Read"],
  update: [3, "Update"],
  delete: [4, "Delete"],
  other: [99, "Other"],
};
const SEVERITIES: Record<Severity, Choice> = {
  info: [1, "Informational"],
  warning: [3, "Medium"],
  error: [4, "High"],
};
const STATUSES = { unknown: [0, "Unknown"], success: [1, "Success"], failure: [2, "Failure"] } as const;
const METHODS: ReadonlySet<string | undefined> = new Set(
  "OPTIONS GET HEAD POST PUT DELETE TRACE CONNECT PATCH".split(" "),
);

/** OCSF allows no empty actor, so a record without a principal gets a name that says why. */
function actorOf(record: AuditRecord): object {
  const uid = principalOf(record);
  if (uid !== undefined) return { user: { uid, name: record.principal_name } };
  if (record.kind === "system") return { app_name: PRODUCT };
  if (record.erased?.includes("actor") || (record.actor_digest && !record.actor_salt))
    return { user: { name: "erased" } };
  return { user: { name: record.kind === "request" ? "anonymous" : "unknown" } };
}

function requestOf(record: AuditRecord): object | undefined {
  const { method, path, headers } = record;
  return ifAny({
    uid: requestIdOf(record),
    http_method: METHODS.has(method) ? method : undefined,
    url: path === undefined ? undefined : { path, query_string: queryStringOf(record) },
    user_agent: headers?.["user-agent"],
    referrer: headers?.referer,
    http_headers: headers && Object.entries(headers).map(([name, value]) => ({ name, value })),
  });
}

/**
 * The record as an OCSF 1.8.0 API Activity event. Absent facts are `undefined`, which JSON leaves out. Fields of
 * free shape are JSON text, as in ECS, so that callers cannot shape an index.
 */
export function toOcsf(record: AuditRecord): object {
  const { status, trace_id, duration_ms, occurred_at, session_ref, instance_id } = record;
  const targets = targetsOf(record);
  const [activity_id, activity] = ACTIVITIES[activityOf(record)];
  const [severity_id, severity] = SEVERITIES[record.severity] ?? SEVERITIES.info;
  const [status_id, result] = STATUSES[resultOf(record)];
  const ip = addressOf(record);
  return {
    class_uid: API_ACTIVITY,
    class_name: "API Activity",
    category_uid: APPLICATION_ACTIVITY,
    category_name: "Application Activity",
    activity_id,
    activity_name: activity === "Other" ? record.action : activity,
    type_uid: API_ACTIVITY * 100 + activity_id,
    type_name: `API Activity: ${activity}`,
    time: Date.parse(record.time),
    duration: duration_ms && Math.round(duration_ms),
    severity_id,
    severity,
    status_id,
    status: result,
    status_code: status?.toString(),
    status_detail: record.outcome,
    metadata: {
      version: "1.8.0",
      product: { name: PRODUCT, vendor_name: PRODUCT },
      profiles: trace_id ? ["trace"] : undefined,
      uid: record.id,
      original_time: occurred_at,
      log_name: record.chain,
      sequence: record.seq,
      correlation_uid: record.audit_ref,
      tenant_uid: record.tenant_id,
    },
    actor: { ...actorOf(record), session: ifAny({ uid: session_ref }) },
    api: { operation: record.action, service: ifAny({ name: instance_id }) },
    src_endpoint: ip ? { ip } : { name: "unknown" },
    resources: targets[0] && targets.map(({ type, id, name }) => ({ type, uid: id, name })),
    http_request: requestOf(record),
    http_response: status === undefined ? undefined : { code: status, body_length: record.response_size },
    trace: trace_id ? { uid: trace_id } : undefined,
    unmapped: {
      kind: record.kind,
      hash: record.hash,
      method: METHODS.has(record.method) ? undefined : record.method,
      principal_type: record.principal_type,
      via: record.via,
      route: record.route,
      parent_id: record.parent_id,
      sampling_rate: record.sampling_rate,
      error: record.error,
      body: JSON.stringify(record.body),
      details: JSON.stringify(record.details),
      execution: record.execution,
      system: JSON.stringify(record.system),
    },
  };
}

import type { AuditRecord, Problem } from "@sealtrail/core";
import type { FilterName } from "../protocol.ts";
import { count, textOf } from "./format.ts";
import { settings } from "./settings.ts";

const { isOwner } = settings;

export const FILTER_LABELS: Record<FilterName, string> = {
  text: "Contains",
  principal_id: isOwner ? "Principal" : "Person",
  via_id: "Via",
  tenant_id: "Tenant",
  action: "Action",
  action_prefix: "Action starts with",
  target_id: isOwner ? "Target" : "Object",
  target_type: isOwner ? "Target type" : "Object type",
  outcome: "Outcome",
  ip: "Address",
  session_ref: "Session",
  method: "Method",
  path: "Path",
  route: "Route",
  status: "Status",
  kind: "Kind",
  request_id: "Request id",
  trace_id: "Trace id",
  parent_id: "Parent",
  audit_ref: "Execution",
  id: "Record id",
  since: "From",
  until: "Before",
};

const OF_NO_USE_TO_TENANTS: readonly string[] = [
  "tenant_id",
  "kind",
  "route",
  "parent_id",
  "audit_ref",
  "trace_id",
];

export function isOffered(name: FilterName): boolean {
  return !settings.refused.includes(name) && (isOwner || !OF_NO_USE_TO_TENANTS.includes(name));
}

/** `member.role_changed` gives `Member role changed`. */
export function sentence(name: string): string {
  return name.replace(/[._]+/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** The owner sees actions as they are recorded. */
export function actionLabel(action: unknown, details?: AuditRecord["details"]): string {
  const name = textOf(action);
  if (isOwner) return name;
  if (Object.hasOwn(settings.labels, name)) return settings.labels[name] as string;
  if (name === "audit.read")
    return `${Object(details).read === "export" ? "Downloaded" : "Viewed"} the audit log`;
  return /^[\w.-]+$/.test(name) ? sentence(name) : name;
}

export function problemTitle({ reason }: Problem): string {
  return sentence(reason);
}

export function gapTitle({ dropped }: { dropped?: unknown }): string {
  return `${typeof dropped === "number" ? count(dropped, "record") : "Records"} never stored`;
}

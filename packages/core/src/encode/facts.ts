import type { Actor, AuditRecord, Envelope, Target } from "../record/record.ts";

export const PRODUCT = "Sealtrail";

export type Activity = "create" | "read" | "update" | "delete" | "other";

const METHOD_ACTIVITIES: ReadonlyMap<string | undefined, Activity> = new Map([
  ["POST", "create"],
  ["GET", "read"],
  ["HEAD", "read"],
  ["PUT", "update"],
  ["PATCH", "update"],
  ["DELETE", "delete"],
]);

export function activityOf({ method }: AuditRecord): Activity {
  return METHOD_ACTIVITIES.get(method) ?? "other";
}

/** An aborted request is `unknown`: its handler may still have acted. */
export function resultOf({ outcome }: AuditRecord): "success" | "failure" | "unknown" {
  if (outcome === "success") return "success";
  return outcome === "failure" || outcome === "denied" ? "failure" : "unknown";
}

/** An anchor keeps its principal and its request in the payload, where erasure does not reach. */
export function principalOf(envelope: Envelope, actor: Actor = envelope as Actor): string | undefined {
  return envelope.execution?.step === "anchor" ? envelope.execution.principal_ref : actor.principal_id;
}

export function targetsOf({ target, targets = [] }: Pick<AuditRecord, "target" | "targets">): Target[] {
  return target ? [target, ...targets] : targets;
}

export function requestIdOf({ request_id, execution }: AuditRecord): string | undefined {
  return execution?.step === "anchor" ? execution.request_id : request_id;
}

/** Without an IPv6 zone, which the address types of a SIEM refuse. */
export function addressOf({ ip }: AuditRecord): string | undefined {
  return ip?.split("%")[0];
}

export function queryStringOf({ query }: AuditRecord): string | undefined {
  if (!query) return undefined;
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  return new URLSearchParams(pairs).toString();
}

/** The object, unless it has nothing to say. */
export function ifAny<Fields extends object>(fields: Fields): Fields | undefined {
  for (const name in fields) if (fields[name] !== undefined) return fields;
  return undefined;
}

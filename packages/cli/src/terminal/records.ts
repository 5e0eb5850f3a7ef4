import type { AuditRecord } from "@sealtrail/core";
import { print, printJson } from "./output.ts";
import { type Cell, Table } from "./table.ts";

function subjectOf({ method, path, target, system, execution, audit_ref }: AuditRecord): string | undefined {
  if (system) return JSON.stringify(system);
  if (execution)
    return execution.step === "anchor" ? `${audit_ref} ${execution.operation_id ?? ""}` : audit_ref;
  const parts = [target && `${target.type}:${target.id}`, path && `${method} ${path}`];
  return parts.filter(Boolean).join(" ") || undefined;
}

function rowOf(record: AuditRecord): Cell[] {
  const { time, tenant_id, action, outcome, status, execution } = record;
  const principal = execution?.step === "anchor" ? execution.principal_ref : record.principal_id;
  const isErased = record.actor_digest && !record.actor_salt;
  const who = isErased ? "(erased)" : principal;
  return [time, who, tenant_id, action, outcome, status?.toString(), subjectOf(record)];
}

/** Prints records as they come: as one table, or as NDJSON. */
export function recordPrinter(isJson: boolean | undefined): (records: AuditRecord[]) => Promise<void> {
  if (isJson) return printJson;
  const table = new Table(["TIME", "PRINCIPAL", "TENANT", "ACTION", "OUTCOME", "STATUS", "ON"]);
  return (records) => print(table.lines(records.map(rowOf)));
}

import type { AuditRecord } from "@sealtrail/core";
import type { JSX } from "preact";
import { FILTER_NAMES } from "../protocol.ts";
import { Typed, withoutChanges } from "./changes.tsx";
import { FILTER_LABELS } from "./names.ts";
import { Section } from "./panel.tsx";
import { settings } from "./settings.ts";
import { fullTime } from "./time.ts";
import { FilterLink, Targets, Text, Who } from "./values.tsx";

const OWNER_GROUPS: Record<string, readonly string[]> = {
  Who: ["principal_id", "principal_name", "principal_type", "via", "tenant_id", "session_ref", "ip"],
  What: [
    "time",
    "occurred_at",
    "action",
    "outcome",
    "target",
    "targets",
    "method",
    "route",
    "path",
    "status",
    "error",
    "duration_ms",
    "response_size",
  ],
  Details: ["details"],
  Execution: ["execution"],
  System: ["system"],
  Query: ["query"],
  Body: ["body"],
  Headers: ["headers"],
  Record: ["id", "kind", "severity", "request_id", "trace_id", "parent_id", "audit_ref", "instance_id"],
  Seal: [
    "chain",
    "seq",
    "key_id",
    "hash",
    "prev_hash",
    "mac",
    "actor_digest",
    "actor_salt",
    "content_digest",
    "content_salt",
  ],
};

const PORTAL_GROUPS: Record<string, readonly string[]> = {
  Summary: ["principal_id", "time", "occurred_at", "outcome", "target", "targets", "ip"],
  Details: ["details"],
  Query: ["query"],
  Body: ["body"],
  Headers: ["headers"],
  Reference: ["id", "action", "method", "path", "status", "session_ref", "request_id"],
};

const GROUPS = settings.isOwner ? OWNER_GROUPS : PORTAL_GROUPS;
const PORTAL_LABELS: Record<string, string> = {
  ...FILTER_LABELS,
  time: "When",
  occurred_at: "Happened",
  target: "Object",
  targets: "Also",
};

/** Past this depth a value is shown as JSON, since each level takes width from the next. */
const MAX_NESTING = 3;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function Tree({ value, depth = 0 }: { value: unknown; depth?: number }): JSX.Element {
  if (value === "[REDACTED]") return <span class="faint">{value}</span>;
  const isList = Array.isArray(value) && !value.some(isNested);
  if (!isNested(value) || isList || depth > MAX_NESTING) return <Typed value={value} />;
  return (
    <dl>
      {Object.entries(value).map(([name, inner]) => (
        <div>
          <dt>
            <Text value={name} />
          </dt>
          <dd>
            <Tree value={inner} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ record, name }: { record: AuditRecord; name: string }): JSX.Element {
  const value = record[name as keyof AuditRecord];
  const filter = FILTER_NAMES.find((one) => one === name && !["since", "until", "text"].includes(one));
  if (!settings.isOwner && name === "principal_id") return <Who record={record} />;
  if (!settings.isOwner && (name === "time" || name === "occurred_at"))
    return <Text value={fullTime(String(value))} />;
  if (name === "target" || name === "targets") {
    return <Targets record={{ [name]: value } as unknown as AuditRecord} withIds />;
  }
  // The default kinds would leave out the steps that share a reference.
  const also = settings.isOwner && (name === "audit_ref" || name === "id") ? { kind: "all" } : undefined;
  return filter ? <FilterLink name={filter} value={value} also={also} /> : <Tree value={value} depth={1} />;
}

/** The owner sees every field: one that no group names stands under Record. */
export function Fields({ record: whole }: { record: AuditRecord }): JSX.Element {
  const record = { ...whole, details: withoutChanges(whole.details) } as AuditRecord;
  const grouped = Object.values(GROUPS).flat();
  const others = Object.keys(record).filter((name) => !grouped.includes(name));
  return (
    <>
      {Object.entries(GROUPS).map(([title, names]) => {
        const present = [...names, ...(title === "Record" ? others : [])].filter(
          (name) => record[name as keyof AuditRecord] !== undefined,
        );
        if (present.length === 0) return null;
        return (
          <Section title={title}>
            <div class="facts">
              {names.length === 1 ? (
                <Tree value={record[names[0] as keyof AuditRecord]} />
              ) : (
                <dl>
                  {present.map((name) => (
                    <div>
                      <dt>
                        <Text value={settings.isOwner ? name : PORTAL_LABELS[name]} />
                      </dt>
                      <dd>
                        <Value record={record} name={name} />
                      </dd>
                    </div>
                  ))}
                </dl>
              )}
            </div>
          </Section>
        );
      })}
    </>
  );
}

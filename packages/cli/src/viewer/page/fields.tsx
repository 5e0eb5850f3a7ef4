import type { AuditRecord } from "@sealtrail/core";
import type { JSX } from "preact";
import { FILTER_NAMES } from "../protocol.ts";
import { Section } from "./panel.tsx";
import { FilterLink, TargetLink, Text } from "./values.tsx";

const GROUPS: Record<string, readonly string[]> = {
  Who: ["principal_id", "tenant_id", "ip"],
  What: [
    "time",
    "action",
    "outcome",
    "target",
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

/** Past this depth a value is shown as JSON, since each level takes width from the next. */
const MAX_NESTING = 3;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function Tree({ value, depth = 0 }: { value: unknown; depth?: number }): JSX.Element {
  if (value === "[REDACTED]") return <span class="faint">{value}</span>;
  const isList = Array.isArray(value) && !value.some(isNested);
  if (!isNested(value) || isList || depth > MAX_NESTING) return <Text value={value === "" ? '""' : value} />;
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

function Field({ record, name }: { record: AuditRecord; name: string }): JSX.Element {
  const value = record[name as keyof AuditRecord];
  const filter = FILTER_NAMES.find((one) => one === name && !["since", "until"].includes(one));
  // The default kinds would leave out the steps that share a reference.
  const also = name === "audit_ref" || name === "id" ? { kind: "all" } : undefined;
  return (
    <div>
      <dt>
        <Text value={name} />
      </dt>
      <dd>
        {name === "target" ? (
          <TargetLink target={record.target} />
        ) : filter ? (
          <FilterLink name={filter} value={value} also={also} />
        ) : (
          <Tree value={value} depth={1} />
        )}
      </dd>
    </div>
  );
}

/** Every field of a record. One that no group names stands under Record. */
export function Fields({ record }: { record: AuditRecord }): JSX.Element {
  const grouped = Object.values(GROUPS).flat();
  const others = Object.keys(record).filter((name) => !grouped.includes(name));
  return (
    <>
      {Object.entries(GROUPS).map(([title, names]) => {
        const present = [...names, ...(title === "Record" ? others : [])].filter((name) => name in record);
        if (present.length === 0) return null;
        return (
          <Section title={title}>
            <div class="facts">
              {names.length === 1 ? (
                <Tree value={record[names[0] as keyof AuditRecord]} />
              ) : (
                <dl>
                  {present.map((name) => (
                    <Field record={record} name={name} />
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

import { principalOf, targetsOf } from "../encode/facts.ts";
import { isHiddenWithVia, withoutHidden } from "../encode/hidden.ts";
import { SEAL_TEXT_FIELDS } from "../format/entry.ts";
import type { AuditRecord, Envelope, Target } from "../record/record.ts";
import { DEFAULT_KINDS } from "../record/record.ts";
import type { Selection } from "./filter.ts";

export { isHiddenWithVia, principalOf, targetsOf, withoutHidden };

const EXACT = [
  "tenant_id",
  "session_ref",
  "ip",
  "request_id",
  "trace_id",
  "method",
  "path",
  "route",
  "status",
  "id",
  "parent_id",
  "audit_ref",
] as const;
/** Nobody searches for a piece of a hash, and any short text would be found in one. */
const UNSEARCHED: ReadonlySet<string> = new Set([...SEAL_TEXT_FIELDS, "chain", "seq", "v"]);

/** False for a request that has the default action: its method and route. */
export function isNamed({ kind, action, method, route }: Partial<Envelope>): boolean {
  return kind !== "request" || action !== (route === undefined ? method : `${method} ${route}`);
}

function holdsText(value: unknown, text: string): boolean {
  if (typeof value === "object")
    return value !== null && Object.values(value).some((item) => holdsText(item, text));
  return value !== undefined && String(value).toLowerCase().includes(text);
}

/** What a selection means. A store may narrow by its indexes first, but gives no record that fails this. */
export function matches(record: AuditRecord, selection: Selection): boolean {
  const { kind = DEFAULT_KINDS, action, action_prefix, outcome, principal_id, via_id, target } = selection;
  const { since, until, text, named_only } = selection;
  if (!kind.includes(record.kind) || (named_only && !isNamed(record))) return false;
  const differs = (field: (typeof EXACT)[number]): boolean =>
    selection[field] !== record[field] || (record.via !== undefined && isHiddenWithVia(field, selection));
  if (EXACT.some((field) => selection[field] !== undefined && differs(field))) return false;
  if (action && !action.includes(record.action)) return false;
  if (action_prefix && !record.action.startsWith(action_prefix)) return false;
  if (outcome && !outcome.includes(record.outcome as never)) return false;
  if (principal_id !== undefined && principalOf(record, record) !== principal_id) return false;
  if (via_id !== undefined && record.via?.id !== via_id) return false;
  if (since !== undefined && !(Date.parse(record.time) >= since)) return false;
  if (until !== undefined && !(Date.parse(record.time) < until)) return false;
  const isWanted = ({ type, id }: Target): boolean =>
    (target?.type ?? type) === type && (target?.id ?? id) === id;
  if (target && !targetsOf(record).some(isWanted)) return false;
  if (text === undefined) return true;
  const lower = text.toLowerCase();
  return Object.entries(withoutHidden(record, selection)).some(
    ([name, value]) => !UNSEARCHED.has(name) && holdsText(value, lower),
  );
}

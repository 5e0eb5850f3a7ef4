// The search box's language: bare words, and `key:value` for any filter.
import { FILTER_NAMES, type FilterName, type TopValue } from "../protocol.ts";
import type { Changes } from "./address.ts";
import { actionLabel } from "./names.ts";
import { settings } from "./settings.ts";
import { typedTime } from "./time.ts";

/** A filter's own name always works too. The first key for a filter is the one that is suggested. */
const KEYS: Record<string, FilterName> = {
  ...(!settings.isOwner && { person: "principal_id", object: "target_id" }),
  principal: "principal_id",
  user: "principal_id",
  via: "via_id",
  tenant: "tenant_id",
  target: "target_id",
  session: "session_ref",
  request: "request_id",
  trace: "trace_id",
  ...Object.fromEntries(FILTER_NAMES.map((name) => [name, name])),
  address: "ip",
  from: "since",
  before: "until",
};

/** The filters whose values can be counted, with the field that counts them. */
export const COUNTED: Partial<Record<FilterName, string>> = {
  action: "action",
  principal_id: "principal_id",
  target_id: "target",
  ip: "ip",
  outcome: "outcome",
  via_id: "via_id",
  tenant_id: "tenant_id",
  session_ref: "session_ref",
  path: "path",
  route: "route",
  method: "method",
  status: "status",
  kind: "kind",
};

export interface Term {
  /** Absent for a bare word. */
  name?: FilterName;
  value: string;
  /** Where it starts in the text. */
  index: number;
}

export function keyFor(name: FilterName): string {
  return Object.keys(KEYS).find((key) => KEYS[key] === name) as string;
}

/** A colon after anything but a key belongs to the word, as in an IPv6 address. */
export function termsOf(text: string): Term[] {
  return [...text.matchAll(/(?:\w+: *)?(?:"[^"]*"?|\S+)/g)].map((match) => {
    const { 0: whole, index } = match;
    const [, key = "", rest = ""] = /^(\w+): *(.*)$/s.exec(whole) ?? [];
    const name = Object.hasOwn(KEYS, key.toLowerCase()) ? KEYS[key.toLowerCase()] : undefined;
    return { name, value: (name ? rest : whole).replace(/^"([^"]*)"?$/, "$1"), index };
  });
}

export function changesOf(terms: Term[]): Changes {
  const changes: Changes = {};
  for (const { name, value } of terms) {
    if (name === undefined) changes.text = changes.text ? `${changes.text} ${value}` : value;
    else if (name === "since" || name === "until") changes[name] = typedTime(value);
    else if (name === "action" && value.endsWith("*")) changes.action_prefix = value.slice(0, -1);
    else changes[name] = value;
    // A type that came with an earlier target must not hide this one.
    if (name === "target_id") changes.target_type ??= undefined;
  }
  return changes;
}

export function narrowing(name: FilterName, { value, type }: TopValue): Changes {
  return { [name]: String(value), ...(name === "target_id" && { target_type: type }) };
}

export function valueLabel(name: FilterName, top: TopValue): string {
  return name === "action" ? actionLabel(top.value) : (top.name ?? String(top.value));
}

import { chainType } from "../../format/chains.ts";
import type { Entry } from "../../format/entry.ts";
import type { NewRecord } from "../../ports/database.ts";
import { isNamed, principalOf, targetsOf } from "../../ports/matching.ts";
import { canonicalJson } from "../../record/canonical.ts";
import type { Indexed } from "../../record/draft.ts";
import { timeOfId } from "../../record/id.ts";
import type { ColumnType } from "./driver.ts";
import { pack } from "./packing.ts";
import { jsonOrNull } from "./shapes.ts";

/** The ids that a row can be looked up by, the most selective first. Each has a column and an index in the log. */
export const KEYS = {
  parent_id: "parent_key",
  audit_ref: "ref_key",
  request_id: "request_key",
  trace_id: "trace_key",
  session_ref: "session_key",
  via_id: "via_key",
  principal_id: "principal_key",
  ip: "ip_key",
  tenant_id: "tenant_key",
} as const;
/** The tenant's key again, on the records that a portal shows by default, which are few among a tenant's requests. */
export const NAMED_KEY = "named_key";
/** What system records have in that column, so that a removal finds them without a scan. */
export const SYSTEM_KEY = 0;
export const KEY_COLUMNS = [...Object.values(KEYS), NAMED_KEY] as const;
type KeyColumn = (typeof KEY_COLUMNS)[number];

/** The row is the record: but for the keys, nothing in it is a copy, so the seal covers all of it. */
export interface Row extends Record<KeyColumn, number | null> {
  seq: number;
  /** With `tail`, the id. */
  time: number;
  shape: number;
  duration_ms: number | null;
  response_size: number | null;
  chain: string;
  tail: string;
  /** As JSON. */
  tenant: string | null;
  once: string | null;
  /** `prev_hash`, `hash`, `mac` and `key_id`. */
  seal: string | null;
  /** The envelope's other fields. */
  rest: string | null;
  /** A part's salt, or once the part is erased its digest. */
  actor_salt: string | null;
  content_salt: string | null;
  /** Packed. */
  actor: string | null;
  content: string | null;
  /** A migrated row that no writer could have left, as JSON. It stands in for all but the parts and salts. */
  verbatim: string | null;
}

export interface StepRow extends Row {
  /** The `audit_ref` as JSON, and the instance. */
  ref: string | null;
  ordinal: number | null;
  anchors: number;
}

// The widest first, which spares PostgreSQL from padding them.
export const LOG_COLUMNS: Readonly<Record<keyof Row, ColumnType>> = {
  seq: "int64",
  time: "int64",
  shape: "int64",
  duration_ms: "real",
  response_size: "int64",
  parent_key: "int32",
  ref_key: "int32",
  request_key: "int32",
  trace_key: "int32",
  session_key: "int32",
  via_key: "int32",
  principal_key: "int32",
  ip_key: "int32",
  tenant_key: "int32",
  named_key: "int32",
  chain: "text",
  tail: "bytes",
  tenant: "text",
  once: "bytes",
  seal: "bytes",
  rest: "text",
  actor_salt: "bytes",
  content_salt: "bytes",
  actor: "text",
  content: "text",
  verbatim: "text",
};

export const STEP_COLUMNS: Readonly<Record<keyof StepRow, ColumnType>> = {
  ...LOG_COLUMNS,
  ref: "text",
  ordinal: "int32",
  anchors: "int64",
};

export interface TargetRow {
  seq: number;
  target_time: number;
  target_key: number;
  chain: string;
}

export const TARGET_COLUMNS: Readonly<Record<keyof TargetRow, ColumnType>> = {
  seq: "int64",
  target_time: "int64",
  target_key: "int32",
  chain: "text",
};

export function tableOf(chain: string): "log" | "steps" {
  return chainType(chain) === "execution" ? "steps" : "log";
}

/**
 * 32-bit FNV-1a over UTF-16 code units. Indexes hold this in place of an erasable id: it is smaller, and
 * a B-tree can leave stray copies of its keys where erasure does not reach.
 */
export function lookupKey(text: string): number {
  let key = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) key = Math.imul(key ^ text.charCodeAt(index), 0x01000193);
  return key | 0;
}

export function keyOrNull(text: string | undefined): number | null {
  return text === undefined ? null : lookupKey(text);
}

/** The hex digits of an id that follow its time. */
export function tailOf(id: string): string {
  return id.slice(14, 18) + id.slice(19, 23) + id.slice(24);
}

export function refOf(auditRef: string, instance: string): string {
  return JSON.stringify(auditRef) + instance;
}

function namedKeyOf(envelope: Indexed["envelope"]): number | null {
  if (envelope.kind === "system") return SYSTEM_KEY;
  return isNamed(envelope) ? keyOrNull(envelope.tenant_id) : null;
}

export function keysOf({ envelope, actor }: Indexed): Record<KeyColumn, number | null> {
  return {
    parent_key: keyOrNull(envelope.parent_id),
    ref_key: keyOrNull(envelope.audit_ref),
    request_key: keyOrNull(actor.request_id),
    trace_key: keyOrNull(actor.trace_id),
    session_key: keyOrNull(actor.session_ref),
    via_key: keyOrNull(actor.via?.id),
    principal_key: keyOrNull(principalOf(envelope, actor)),
    ip_key: keyOrNull(actor.ip),
    tenant_key: keyOrNull(envelope.tenant_id),
    named_key: namedKeyOf(envelope),
  };
}

export function targetKeysOf({ content }: Indexed): number[] {
  if (!content.target && !content.targets) return [];
  return [...new Set(targetsOf(content).map(({ id }) => lookupKey(id)))];
}

export function restOf({ envelope }: Indexed): string | null {
  const { audit_ref, execution, occurred_at, parent_id, system } = envelope;
  const any = audit_ref ?? execution ?? occurred_at ?? parent_id ?? system;
  return any === undefined ? null : canonicalJson({ audit_ref, execution, occurred_at, parent_id, system });
}

function sealOf({ prev_hash, hash, mac, key_id }: Entry): string | null {
  return hash === null ? null : `${prev_hash}${hash}${mac}${key_id}`;
}

/** Its keys are in the order of `LOG_COLUMNS`, so that its values can be bound as they come. */
export function toRow({ entry, indexed, once }: NewRecord, shape: number): Row {
  const { id, tenant_id, duration_ms, response_size } = indexed.envelope;
  const keys = keysOf(indexed);
  return {
    seq: entry.seq,
    time: timeOfId(id),
    shape,
    duration_ms: duration_ms ?? null,
    response_size: response_size ?? null,
    parent_key: keys.parent_key,
    ref_key: keys.ref_key,
    request_key: keys.request_key,
    trace_key: keys.trace_key,
    session_key: keys.session_key,
    via_key: keys.via_key,
    principal_key: keys.principal_key,
    ip_key: keys.ip_key,
    tenant_key: keys.tenant_key,
    named_key: keys.named_key,
    chain: entry.chain,
    tail: tailOf(id),
    tenant: jsonOrNull(tenant_id),
    once: once ?? null,
    seal: sealOf(entry),
    rest: restOf(indexed),
    actor_salt: entry.actor === null ? entry.actor_digest : entry.actor_salt,
    content_salt: entry.content === null ? entry.content_digest : entry.content_salt,
    actor: entry.actor && pack(entry.actor),
    content: entry.content,
    verbatim: null,
  };
}

export function toStepRow(row: Row, { indexed, ordinal, anchors = 0 }: NewRecord): StepRow {
  const { audit_ref, instance_id } = indexed.envelope;
  const ref = audit_ref === undefined ? null : refOf(audit_ref, instance_id);
  return Object.assign(row, { ref, ordinal: ordinal ?? null, anchors });
}

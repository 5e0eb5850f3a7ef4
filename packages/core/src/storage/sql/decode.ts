import { parseParts, type StoredEntry } from "../../format/entry.ts";
import { partDigest } from "../../format/seal.ts";
import { canonicalJson } from "../../record/canonical.ts";
import type { Indexed } from "../../record/draft.ts";
import { idPrefixAt, isoTime } from "../../record/id.ts";
import type { Envelope } from "../../record/record.ts";
import { indexedActor, indexedContent } from "./indexed-fields.ts";
import { unpack } from "./packing.ts";
import { type KEY_COLUMNS, keysOf, type Row, refOf, restOf, type StepRow, targetKeysOf } from "./row.ts";
import { jsonOrNull, type Shape } from "./shapes.ts";

const NO_REST: Partial<Envelope> = Object.freeze({});

export type EntryRow = Omit<Row, (typeof KEY_COLUMNS)[number] | "once">;

/** What a check needs beside the row. */
export interface CheckedRow extends Row, Partial<Pick<StepRow, "ref">> {
  /** Some drivers end a text at a NUL. It then reads as before, but no query matches it. */
  tenant_bytes: number | null;
}

export interface StoredShape {
  fields: Shape;
  /** The first of its columns that its fields contradict. */
  edited?: string;
  /** What stands between a row's own values in its envelope. */
  texts?: string[];
}

export function idOf(time: number, tail: string): string {
  return `${idPrefixAt(time).slice(0, -1)}${tail.slice(0, 4)}-${tail.slice(4, 8)}-${tail.slice(8)}`;
}

/** Throws if the row or its shape was edited into something that is no envelope. */
function envelopeOf(row: EntryRow, id: string, shape: Shape): Envelope {
  const rest = row.rest === null ? NO_REST : (JSON.parse(row.rest) as Partial<Envelope>);
  return {
    action: shape.action,
    audit_ref: rest.audit_ref,
    duration_ms: row.duration_ms ?? undefined,
    erased: shape.erased,
    error: shape.error,
    execution: rest.execution,
    id,
    instance_id: shape.instance_id,
    kind: shape.kind,
    method: shape.method,
    occurred_at: rest.occurred_at,
    outcome: shape.outcome,
    parent_id: rest.parent_id,
    response_size: row.response_size ?? undefined,
    route: shape.route,
    sampling_rate: shape.sampling_rate,
    severity: shape.severity,
    status: shape.status,
    system: rest.system,
    tenant_id: row.tenant === null ? undefined : JSON.parse(row.tenant),
    time: isoTime(row.time),
    v: shape.v,
  };
}

function membersOf(fields: object): string {
  const members = JSON.stringify(fields).slice(1, -1);
  return members && `${members},`;
}

function sharedTextsOf(shape: Shape): string[] {
  const { action, erased, error, instance_id, kind, method, outcome } = shape;
  const { route, sampling_rate, severity, status, v } = shape;
  return [
    `{${membersOf({ action })}`,
    `${membersOf({ erased, error })}"id":"`,
    `",${membersOf({ instance_id, kind, method, outcome })}`,
    membersOf({ route, sampling_rate, severity, status }),
    v === undefined ? '"}' : `","v":${JSON.stringify(v)}}`,
  ];
}

function member(name: string, value: unknown): string {
  return value === undefined ? "" : `"${name}":${Number.isFinite(value) ? value : JSON.stringify(value)},`;
}

/** The text of an envelope whose row has no `rest`. Most of it is the shape's, and is written once. */
function plainEnvelope(envelope: Envelope, shape: StoredShape): string {
  shape.texts ??= sharedTextsOf(shape.fields);
  const { texts } = shape;
  const { duration_ms, id, response_size, tenant_id, time } = envelope;
  const start = `${texts[0]}${member("duration_ms", duration_ms)}${texts[1]}${id}${texts[2]}`;
  return `${start}${member("response_size", response_size)}${texts[3]}${member("tenant_id", tenant_id)}"time":"${time}${texts[4]}`;
}

/** The parts of a row's `seal`. */
export function splitSeal(seal: string | null): Pick<StoredEntry, "prev_hash" | "hash" | "mac" | "key_id"> {
  if (seal === null) return { prev_hash: null, hash: null, mac: null, key_id: null };
  return {
    prev_hash: seal.slice(0, 64),
    hash: seal.slice(64, 128),
    mac: seal.slice(128, 192),
    key_id: seal.slice(192),
  };
}

function digestOf(text: string | null, salt: string | null): string | null {
  return text === null || salt === null ? salt : partDigest(salt, text);
}

function verbatimEntry(row: EntryRow): StoredEntry | undefined {
  const { chain, seq, actor, content, verbatim } = row;
  const salts = { actor_salt: actor && row.actor_salt, content_salt: content && row.content_salt };
  try {
    const entry = JSON.parse(verbatim as string);
    // Queries see such a row by columns that nothing vouches for, so it is always a finding.
    const edit = String(entry.edit ?? "is not stored as a writer leaves a record");
    return { ...salts, ...entry, chain, isDigested: false, seq, actor, content, edit };
  } catch {
    return undefined;
  }
}

/** With `targetKeys`, the row must be a `CheckedRow`, and its columns are compared with its texts. */
export function toStoredEntry(
  row: EntryRow,
  shape: StoredShape | undefined,
  targetKeys?: number[],
): StoredEntry {
  const verbatim = row.verbatim !== null && verbatimEntry(row);
  if (verbatim) return verbatim;
  const { seal, content } = row;
  // An edited SQLite row can hold any type.
  const actor = row.actor === null ? null : unpack(String(row.actor));
  const id = idOf(row.time, row.tail ?? "");
  const { prev_hash, hash, mac, key_id } = splitSeal(seal);
  const entry: StoredEntry = {
    chain: row.chain,
    seq: row.seq,
    envelope: "",
    actor,
    content,
    prev_hash,
    hash,
    mac,
    key_id,
    actor_salt: actor === null ? null : row.actor_salt,
    actor_digest: digestOf(actor, row.actor_salt),
    content_salt: content === null ? null : row.content_salt,
    content_digest: digestOf(content, row.content_salt),
    id,
    kind: shape?.fields.kind ?? "system",
    edit: undefined,
    isDigested:
      (actor === null || row.actor_salt !== null) && (content === null || row.content_salt !== null),
  };
  try {
    const envelope = envelopeOf(row, id, (shape as StoredShape).fields);
    entry.envelope =
      row.rest === null ? plainEnvelope(envelope, shape as StoredShape) : canonicalJson(envelope);
    if (!targetKeys) return entry;
    // Without a seal, only parsing shows that a text is no JSON.
    const indexed =
      seal === null
        ? parseParts(entry)
        : { envelope, actor: indexedActor(actor), content: indexedContent(content) };
    const column = shape?.edited ?? findEditedColumn(row as CheckedRow, indexed, targetKeys);
    entry.edit = column && `has a column ${column} that its seal contradicts`;
  } catch {
    entry.edit = "holds texts that are no record";
  }
  return entry;
}

function findEditedColumn(row: CheckedRow, indexed: Indexed, targetKeys: number[]): string | undefined {
  const { tenant_id, audit_ref, instance_id } = indexed.envelope;
  const keys = keysOf(indexed);
  for (const column in keys)
    if (row[column as keyof typeof keys] !== keys[column as keyof typeof keys]) return column;
  const tenant = jsonOrNull(tenant_id);
  if (row.tenant !== tenant || row.tenant_bytes !== (tenant && Buffer.byteLength(tenant))) return "tenant";
  // Queries search this text, and miss a value that is spelled another way.
  if (row.rest !== restOf(indexed)) return "rest";
  if (row.ref !== undefined && row.ref !== (audit_ref === undefined ? null : refOf(audit_ref, instance_id)))
    return "ref";
  const expected = targetKeysOf(indexed);
  const isSame = expected.length === targetKeys.length && expected.every((key) => targetKeys.includes(key));
  return isSame ? undefined : "target_key";
}

import { canonicalJson } from "../record/canonical.ts";
import { type DraftParts, partJson } from "../record/draft.ts";
import { timeOfId } from "../record/id.ts";
import type { Actor, AuditRecord, Content, Envelope, ErasablePart } from "../record/record.ts";

export const SEAL_TEXT_FIELDS = [
  "prev_hash",
  "hash",
  "mac",
  "key_id",
  "actor_salt",
  "actor_digest",
  "content_salt",
  "content_digest",
] as const;

/** A record as the exact texts that are hashed, with its seal. */
export interface Entry extends DraftParts, Record<(typeof SEAL_TEXT_FIELDS)[number], string | null> {
  chain: string;
  seq: number;
  /** The digests of its parts were just computed from them, so checking those again would show nothing. */
  isDigested?: boolean;
}

/** A record as a store gives it. */
export interface StoredEntry extends Entry {
  /** By the store's own columns, for a record whose texts can no longer be read. */
  id: string;
  kind: string;
  /** With `check`: how the columns that queries use contradict the texts. It completes "Record 7 ...". */
  edit?: string;
}

/** What a removed record leaves behind. A store without seals keeps zeros for the hash. */
export interface Stub {
  seq: number;
  hash: string;
}

/** A part of one chain, read at one moment. Both lists are in the order of `seq`. */
export interface ChainPage {
  chain: string;
  entries: StoredEntry[];
  /** Empty if a selection was given. */
  stubs: Stub[];
}

export interface ParsedParts {
  envelope: Envelope;
  actor: Actor;
  content: Content;
}

/** Throws if a part is not JSON. */
export function parseParts({ envelope, actor, content }: DraftParts): ParsedParts {
  return {
    envelope: JSON.parse(envelope),
    actor: actor === null ? {} : JSON.parse(actor),
    content: content === null ? {} : JSON.parse(content),
  };
}

export function toRecord(
  entry: Entry,
  { envelope, actor, content }: ParsedParts = parseParts(entry),
): AuditRecord {
  // Spreading is six times as slow on Node 20, but only it keeps an edited row's `__proto__` as a field.
  const hasProto = [envelope, actor, content].some((part) => Object.hasOwn(part, "__proto__"));
  const record = (
    hasProto ? { ...envelope, ...actor, ...content } : Object.assign({}, envelope, actor, content)
  ) as AuditRecord;
  record.chain = entry.chain;
  record.seq = entry.seq;
  // One by one: a loop would turn the record into a slow dictionary.
  if (entry.prev_hash !== null) record.prev_hash = entry.prev_hash;
  if (entry.hash !== null) record.hash = entry.hash;
  if (entry.mac !== null) record.mac = entry.mac;
  if (entry.key_id !== null) record.key_id = entry.key_id;
  if (entry.actor_salt !== null) record.actor_salt = entry.actor_salt;
  if (entry.actor_digest !== null) record.actor_digest = entry.actor_digest;
  if (entry.content_salt !== null) record.content_salt = entry.content_salt;
  if (entry.content_digest !== null) record.content_digest = entry.content_digest;
  return record;
}

/** Texts that are no longer JSON read as an `audit.unreadable` record, which never verifies. */
export function readRecord(entry: StoredEntry): AuditRecord {
  try {
    return toRecord(entry);
  } catch {
    const { id } = entry;
    const time = new Date(timeOfId(String(id))).toJSON();
    const envelope = {
      v: 2,
      id,
      time,
      instance_id: "",
      kind: "system",
      action: "audit.unreadable",
      severity: "error",
    } as const;
    return toRecord(entry, { envelope, actor: {}, content: {} });
  }
}

const ACTOR_1 = ["headers", "ip", "principal_id", "request_id", "trace_id"];
const CONTENT_1 = ["body", "details", "path", "query", "target"];

type Place = ErasablePart | "seal";

function placesOf(actor: string[], content: string[]): ReadonlyMap<string, Place> {
  const places = { actor, content, seal: ["chain", "seq", ...SEAL_TEXT_FIELDS] };
  return new Map(
    Object.entries(places).flatMap(([place, fields]) =>
      fields.map((field) => [field, place as Place] as const),
    ),
  );
}

const PLACES_1 = placesOf(ACTOR_1, CONTENT_1);
const PLACES_2 = placesOf(
  [...ACTOR_1, "principal_name", "principal_type", "session_ref", "via"],
  [...CONTENT_1, "idempotency_key", "targets"],
);

/** Every field that is not part of the actor, the content or the seal is hashed as envelope. */
export function toEntry(record: AuditRecord): Entry {
  const places = record.v === 1 ? PLACES_1 : PLACES_2;
  const members: Record<Place | "envelope", [string, unknown][]> = {
    envelope: [],
    actor: [],
    content: [],
    seal: [],
  };
  for (const member of Object.entries(record)) members[places.get(member[0]) ?? "envelope"].push(member);
  return {
    chain: record.chain,
    seq: record.seq,
    envelope: canonicalJson(Object.fromEntries(members.envelope)),
    actor: partJson(Object.fromEntries(members.actor)) || null,
    content: partJson(Object.fromEntries(members.content)) || null,
    prev_hash: record.prev_hash ?? null,
    hash: record.hash ?? null,
    mac: record.mac ?? null,
    key_id: record.key_id ?? null,
    actor_salt: record.actor_salt ?? null,
    actor_digest: record.actor_digest ?? null,
    content_salt: record.content_salt ?? null,
    content_digest: record.content_digest ?? null,
  };
}

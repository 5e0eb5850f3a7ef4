import { canonicalJson } from "../record/canonical.ts";
import { type DraftParts, partJson } from "../record/draft.ts";
import type { Actor, AuditRecord, Content, Envelope } from "../record/record.ts";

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

/** Every field that is not part of the actor, the content or the seal is hashed as envelope. */
export function toEntry(record: AuditRecord): Entry {
  const { headers, ip, principal_id, request_id, trace_id, body, details, path, query, target, ...rest } =
    record;
  const { chain, seq, prev_hash, hash, mac, key_id, ...unlinked } = rest;
  const { actor_salt, actor_digest, content_salt, content_digest, ...envelope } = unlinked;
  return {
    chain,
    seq,
    envelope: canonicalJson(envelope),
    actor: partJson({ headers, ip, principal_id, request_id, trace_id }) || null,
    content: partJson({ body, details, path, query, target }) || null,
    prev_hash: prev_hash ?? null,
    hash: hash ?? null,
    mac: mac ?? null,
    key_id: key_id ?? null,
    actor_salt: actor_salt ?? null,
    actor_digest: actor_digest ?? null,
    content_salt: content_salt ?? null,
    content_digest: content_digest ?? null,
  };
}

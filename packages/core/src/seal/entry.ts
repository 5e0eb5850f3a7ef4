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

export function toRecord(entry: Entry, parts: ParsedParts = parseParts(entry)): AuditRecord {
  const { chain, seq } = entry;
  const record: AuditRecord = { ...parts.envelope, ...parts.actor, ...parts.content, chain, seq };
  for (const field of SEAL_TEXT_FIELDS) {
    const text = entry[field];
    if (text !== null) record[field] = text;
  }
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

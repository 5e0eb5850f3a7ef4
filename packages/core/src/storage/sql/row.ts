import { hash } from "node:crypto";
import { type Entry, SEAL_TEXT_FIELDS, toRecord } from "../../format/entry.ts";
import type { Indexed } from "../../record/draft.ts";
import { type AuditRecord, FORMAT_VERSION } from "../../record/record.ts";

/** The columns that queries filter on. All are derived from the sealed texts, and verified against them. */
export interface IndexColumns {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  kind: string;
  action: string;
  outcome: string | null;
  tenant_id: string | null;
  route: string | null;
  status: number | null;
  audit_ref: string | null;
  parent_id: string | null;
  principal_id: string | null;
  principal_key: number | null;
  request_id: string | null;
  request_key: number | null;
  target_type: string | null;
  target_id: string | null;
  target_key: number | null;
}

export interface Row extends Entry, IndexColumns {}

/** Every column of the entries table, and its SQL type in both databases. */
export const COLUMNS: Readonly<Record<keyof Row, "text" | "integer">> = {
  chain: "text",
  seq: "integer",
  id: "text",
  time: "integer",
  kind: "text",
  action: "text",
  outcome: "text",
  tenant_id: "text",
  route: "text",
  status: "integer",
  audit_ref: "text",
  parent_id: "text",
  principal_id: "text",
  principal_key: "integer",
  request_id: "text",
  request_key: "integer",
  target_type: "text",
  target_id: "text",
  target_key: "integer",
  prev_hash: "text",
  hash: "text",
  mac: "text",
  key_id: "text",
  actor_salt: "text",
  actor_digest: "text",
  content_salt: "text",
  content_digest: "text",
  envelope: "text",
  actor: "text",
  content: "text",
};

export const ROW_FIELDS = Object.keys(COLUMNS).join(", ");
export const ENTRY_FIELDS = ["chain", "seq", "envelope", "actor", "content", ...SEAL_TEXT_FIELDS].join(", ");

const HASHED = "sha256:";
const MAX_COLUMN_LENGTH = 256;

/** Text that a database would alter, refuse or fail to index stands as its hash, so it still matches exactly. */
export function columnText(text: string): string {
  const isPlain =
    text.length <= MAX_COLUMN_LENGTH &&
    text.isWellFormed() &&
    !text.includes("\0") &&
    !text.startsWith(HASHED);
  return isPlain ? text : HASHED + hash("sha256", JSON.stringify(text));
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

function textOrNull(text: string | undefined): string | null {
  return text === undefined ? null : columnText(text);
}

function keyOrNull(text: string | undefined): number | null {
  return text === undefined ? null : lookupKey(text);
}

/** Its keys are in the order of `COLUMNS`, so that its values can be bound as they come. */
export function toRow(entry: Entry, { envelope, actor, content }: Indexed): Row {
  const { execution } = envelope;
  const principal = execution?.step === "anchor" ? execution.principal_ref : actor.principal_id;
  return {
    chain: entry.chain,
    seq: entry.seq,
    id: envelope.id,
    time: Date.parse(envelope.time),
    kind: envelope.kind,
    action: columnText(envelope.action),
    outcome: envelope.outcome ?? null,
    tenant_id: textOrNull(envelope.tenant_id),
    route: textOrNull(envelope.route),
    status: envelope.status ?? null,
    audit_ref: textOrNull(envelope.audit_ref),
    parent_id: envelope.parent_id ?? null,
    principal_id: textOrNull(principal),
    principal_key: keyOrNull(principal),
    request_id: textOrNull(actor.request_id),
    request_key: keyOrNull(actor.request_id),
    target_type: textOrNull(content.target?.type),
    target_id: textOrNull(content.target?.id),
    target_key: keyOrNull(content.target?.id),
    prev_hash: entry.prev_hash,
    hash: entry.hash,
    mac: entry.mac,
    key_id: entry.key_id,
    actor_salt: entry.actor_salt,
    actor_digest: entry.actor_digest,
    content_salt: entry.content_salt,
    content_digest: entry.content_digest,
    envelope: entry.envelope,
    actor: entry.actor,
    content: entry.content,
  };
}

/** The first column that disagrees with the row's sealed texts. */
export function findEditedColumn(row: Row, parts: Indexed): string | undefined {
  const expected = toRow(row, parts);
  let column: keyof Row;
  for (column in expected) if (row[column] !== expected[column]) return column;
  return undefined;
}

export type RecordRow = Entry & Pick<Row, "id" | "time">;
export const RECORD_FIELDS = `id, time, ${ENTRY_FIELDS}`;

/** A row that is no longer JSON reads as an `audit.unreadable` record, which never verifies. */
export function readRecord(row: RecordRow): AuditRecord {
  try {
    return toRecord(row);
  } catch {
    const envelope = {
      v: FORMAT_VERSION,
      id: row.id,
      time: new Date(row.time).toJSON(),
      instance_id: "",
      kind: "system",
      action: "audit.unreadable",
      severity: "error",
    } as const;
    return toRecord(row, { envelope, actor: {}, content: {} });
  }
}

import { createHash, createSecretKey, type KeyObject, randomUUID } from "node:crypto";
import type { Draft } from "../record/draft.ts";
import { decrypt, encrypt } from "./cipher.ts";
import type { Key } from "./keys.ts";

export interface OutboxRow {
  /** The record's own. */
  id: string;
  instance: string;
  key_id: string;
  /** The draft, encrypted, in base64. A row that the database has bound to its store adds `.` and a hash. */
  payload: string;
}

/** A row of a process that does not know its store's id yet. */
export interface UnboundRow extends OutboxRow {
  /** The database binds the row by hashing this with the table's `ownerColumn`. It is stored only encrypted. */
  nonce: string;
}

const NO_STORE = "";
const NONCE_LENGTH = 36;
const cipherKeys = new WeakMap<Key, KeyObject>();

/**
 * An empty column whose name says which store the table belongs to. A statement that names it fails on any other
 * store's table, and unlike a CHECK that costs the app's transaction nothing.
 */
export function ownerColumn(storeId: string): string {
  return `store_${storeId.replace(/[^\da-f]/g, "").slice(0, 32)}`;
}

/** The journal's key. The labels keep one's bytes from standing in for the other's. */
function cipherKeyOf(key: Key): KeyObject {
  const cipherKey = cipherKeys.get(key) ?? createSecretKey(key.spoolKey());
  cipherKeys.set(key, cipherKey);
  return cipherKey;
}

/** Authenticated with the draft, so that a row opens in no other store or instance. */
function labelOf(storeId: string, { id, instance }: Pick<OutboxRow, "id" | "instance">): string {
  return JSON.stringify(["sealtrail/2/outbox", storeId, instance, id]);
}

export function encryptRow(
  key: Key,
  storeId: string,
  instance: string,
  draft: Draft,
  nonce: string = "",
): OutboxRow {
  const { id } = JSON.parse(draft.slice(0, draft.indexOf("\t")));
  const payload = encrypt(cipherKeyOf(key), labelOf(storeId, { id, instance }), nonce + draft);
  return { id, instance, key_id: key.id, payload: payload.toString("base64") };
}

export function encryptUnboundRow(key: Key, instance: string, draft: Draft): UnboundRow {
  const nonce = randomUUID();
  return { ...encryptRow(key, NO_STORE, instance, draft, nonce), nonce };
}

/** `undefined` if the row fails its check. */
export function decryptRow(key: Key, storeId: string, row: OutboxRow): Draft | undefined {
  const [payload = "", binding] = row.payload.split(".", 2);
  const label = labelOf(binding === undefined ? storeId : NO_STORE, row);
  const text = decrypt(cipherKeyOf(key), label, Buffer.from(payload, "base64"));
  if (text === undefined || binding === undefined) return text;
  const expected = createHash("sha256").update(text.slice(0, NONCE_LENGTH) + ownerColumn(storeId));
  return expected.digest("hex") === binding ? text.slice(NONCE_LENGTH) : undefined;
}

import { createSecretKey, type KeyObject } from "node:crypto";
import { type Draft, decrypt, encrypt, type Key } from "@sealtrail/core/internal";

export interface Row {
  /** The record's own. */
  id: string;
  instance: string;
  key_id: string;
  /** The draft, encrypted, in base64. */
  payload: string;
}

const cipherKeys = new WeakMap<Key, KeyObject>();

/** The journal's key. The labels keep one's bytes from standing in for the other's. */
function cipherKeyOf(key: Key): KeyObject {
  const cipherKey = cipherKeys.get(key) ?? createSecretKey(key.spoolKey());
  cipherKeys.set(key, cipherKey);
  return cipherKey;
}

/** Authenticated with the draft, so that a row opens in no other store or instance. */
function labelOf(storeId: string, { id, instance }: Pick<Row, "id" | "instance">): string {
  return JSON.stringify(["sealtrail/2/outbox", storeId, instance, id]);
}

export function encryptRow(key: Key, storeId: string, instance: string, draft: Draft): Row {
  const { id } = JSON.parse(draft.slice(0, draft.indexOf("\t")));
  const payload = encrypt(cipherKeyOf(key), labelOf(storeId, { id, instance }), draft).toString("base64");
  return { id, instance, key_id: key.id, payload };
}

/** `undefined` if the row fails its check. */
export function decryptRow(key: Key, storeId: string, row: Row): Draft | undefined {
  return decrypt(cipherKeyOf(key), labelOf(storeId, row), Buffer.from(row.payload, "base64"));
}

// What someone can do who has the store's file and the format's description, but no key.
import { SEAL_TEXT_FIELDS } from "../../packages/core/src/format/entry.ts";
import { tamper } from "../support/tamper.ts";
import { digestOf, envelopeText, hashOf, PARTS, partText } from "./independent-verifier.ts";

export function withDigests(record) {
  const parts = Object.keys(PARTS).filter((part) => partText(record, part) !== "{}");
  return {
    ...record,
    ...Object.fromEntries(parts.map((part) => [`${part}_digest`, digestOf(record, part)])),
  };
}

export function rehashed(record) {
  const forged = withDigests(record);
  return { ...forged, hash: hashOf(forged) };
}

/** Numbers and hashes a chain's records anew from `index` on. Their macs stay as they were. */
export function relinked(records, index) {
  const chain = [...records];
  for (let at = index; at < chain.length; at++) {
    const before = chain[at - 1];
    chain[at] = rehashed({ ...chain[at], ...(before && { seq: before.seq + 1, prev_hash: before.hash }) });
  }
  return chain;
}

export const without = (record, ...fields) =>
  Object.fromEntries(Object.entries(record).filter(([field]) => !fields.includes(field)));

export const withoutPart = (record, part) => without(record, `${part}_salt`, ...PARTS[part]);

/** Adds a system record to a chain that ends with one. */
export const withSystemRecord = (records, action, system) =>
  relinked([...records, { ...records.at(-1), action, system }], records.length);

function entryOf(record) {
  const text = (part) => (partText(record, part) === "{}" ? null : partText(record, part));
  const seal = Object.fromEntries(SEAL_TEXT_FIELDS.map((field) => [field, record[field] ?? null]));
  const { chain, seq } = record;
  return {
    chain,
    seq,
    envelope: envelopeText(record),
    actor: text("actor"),
    content: text("content"),
    ...seal,
  };
}

/** Makes a chain's rows and stubs say what the lines of an export do. */
export function storeChain(path, chain, lines) {
  const store = tamper(path);
  store.sql("BEGIN IMMEDIATE");
  store.remove(chain, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  store.sql("DELETE FROM audit_stubs WHERE chain = ?", chain);
  for (const line of lines) {
    if (line.removed) store.putStub(chain, line.seq, line.hash);
    else store.put(entryOf(line));
  }
  store.sql("COMMIT");
  store.close();
}

export const stubOf = ({ chain, seq, hash }) => ({ chain, seq, hash, removed: true });

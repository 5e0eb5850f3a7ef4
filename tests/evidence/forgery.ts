// What someone can do who has the store's file and the format's description, but no key.
import { openSqlite } from "../support/raw-sqlite.ts";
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

/** Makes a chain's rows say what the records do. Each takes its other index columns from the row with its id. */
export function storeChain(path, chain, records) {
  const db = openSqlite(path);
  db.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
  const rows = db.prepare("DELETE FROM audit_entries WHERE chain = ? RETURNING *").all(chain);
  for (const record of records) {
    const row = { ...rows.find(({ id }) => id === record.id), envelope: envelopeText(record) };
    const copied = /^(seq|action|principal_id|prev_hash|hash|mac|key_id|.*_salt|.*_digest)$/;
    for (const column of Object.keys(row).filter((name) => copied.test(name)))
      row[column] = record[column] ?? null;
    if (record.execution?.principal_ref) row.principal_id = record.execution.principal_ref;
    for (const part of Object.keys(PARTS))
      row[part] = partText(record, part) === "{}" ? null : partText(record, part);
    if (row.principal_id === null) row.principal_key = null;
    if (row.content === null) Object.assign(row, { target_type: null, target_id: null, target_key: null });
    const columns = Object.keys(row);
    db.prepare(`INSERT INTO audit_entries (${columns}) VALUES (${columns.map(() => "?")})`).run(
      ...Object.values(row),
    );
  }
  db.exec("COMMIT");
  db.close();
}

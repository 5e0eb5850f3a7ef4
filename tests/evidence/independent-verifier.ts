// Written from docs/format.md with node:crypto alone. It shares no code with Sealtrail.
import { createHash, createHmac, hkdfSync, verify } from "node:crypto";

export const PARTS = {
  actor: ["principal_id", "ip", "headers", "request_id", "trace_id"],
  content: ["path", "query", "body", "target", "details"],
};
const SEAL = ["chain", "seq", "prev_hash", "hash", "mac", "key_id"];
const OUTSIDE_ENVELOPE = Object.entries(PARTS)
  .flatMap(([part, fields]) => [...fields, `${part}_salt`, `${part}_digest`])
  .concat(SEAL);

export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.keys(value).sort();
  return `{${members.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

const sha256 = (...lines) => createHash("sha256").update(lines.join("\n")).digest("hex");
const textOf = (record, keep) =>
  canonical(Object.fromEntries(Object.entries(record).filter(([field]) => keep(field))));

export const derive = (secret, use, bytes = 32) =>
  Buffer.from(hkdfSync("sha256", secret, "", `sealtrail/1/${use}`, bytes));
export const macOf = (secret, hash) =>
  createHmac("sha256", derive(secret, "record")).update(hash).digest("hex");
export const partText = (record, part) => textOf(record, (field) => PARTS[part].includes(field));
export const envelopeText = (record) => textOf(record, (field) => !OUTSIDE_ENVELOPE.includes(field));
export const digestOf = (record, part) =>
  sha256("sealtrail/1/part", record[`${part}_salt`], partText(record, part));

export function hashOf(record) {
  const { prev_hash, chain, seq, key_id, actor_digest = "", content_digest = "" } = record;
  const fields = [prev_hash, chain, seq, key_id, actor_digest, content_digest, envelopeText(record)];
  return sha256("sealtrail/1/record", ...fields);
}

function check(holds, what) {
  if (!holds) throw new Error(what);
}

function verifyChain(records, { storeId, head, secrets }) {
  const { chain, seq: first, prev_hash: start } = records[0];
  const absent = new Set();
  let isStartProven = first === 1 && start === storeId;
  for (const [index, record] of records.entries()) {
    const { seq, action, system } = record;
    const at = `${chain} ${seq}`;
    check(seq === first + index, `${at}: out of sequence`);
    check(index === 0 || record.prev_hash === records[index - 1].hash, `${at}: broken link`);
    check(record.hash === hashOf(record), `${at}: wrong hash`);
    for (const part of Object.keys(PARTS)) {
      const digest = record[`${part}_digest`];
      if (partText(record, part) !== "{}") check(digest === digestOf(record, part), `${at}: wrong digest`);
      else if (digest) absent.add(`${part} ${seq}`);
    }
    if (secrets) {
      const secret = secrets.find((one) => derive(one, "key-id", 8).toString("hex") === record.key_id);
      check(secret && record.mac === macOf(secret, record.hash), `${at}: wrong mac`);
    }
    if (seq === head?.seq) check(record.hash === head.hash, `${at}: not the signed record`);

    if (record.kind !== "system") continue;
    check(action !== "audit.break", `${at}: break`);
    if (!secrets && !(seq <= head?.seq)) continue;
    if (action === "audit.erased") {
      for (const part of Object.keys(PARTS))
        for (const named of system[part]) absent.delete(`${part} ${named}`);
    }
    if (action === "audit.pruned" && system.store_id === storeId) {
      isStartProven ||= system.seq >= first || (system.seq === first - 1 && system.hash === start);
    }
  }
  check(absent.size === 0, `${chain}: erased without a record`);
  check(isStartProven, `${chain}: start is missing`);
  check(!(records.at(-1).seq < head?.seq), `${chain}: cut off`);
}

/** Throws at the first fault, and otherwise gives the number of records. */
export function verifyExport(ndjson, { signature, ...signed }, publicKey, secrets?) {
  const bytes = Buffer.from(`sealtrail/1/checkpoint\n${canonical(signed)}`);
  check(verify(null, bytes, publicKey, Buffer.from(signature, "hex")), "wrong signature");
  const lines = ndjson.split("\n").filter((line) => line.trim());
  const records = lines.map((line) => JSON.parse(line.trim()));
  const chains = new Set(records.map(({ chain }) => chain));
  for (const { chain } of signed.heads) check(chains.has(chain), `${chain}: removed`);
  for (const chain of chains) {
    const head = signed.heads.find((one) => one.chain === chain);
    const own = records.filter((record) => record.chain === chain);
    verifyChain(own, { storeId: signed.store_id, head, secrets });
  }
  return records.length;
}

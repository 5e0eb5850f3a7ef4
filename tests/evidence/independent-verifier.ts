// Written from docs/internals/format.md with node:crypto alone. It shares no code with Sealtrail.
import { createHash, createHmac, createPublicKey, hkdfSync, verify } from "node:crypto";

const PARTS_1 = {
  actor: ["principal_id", "ip", "headers", "request_id", "trace_id"],
  content: ["path", "query", "body", "target", "details"],
};
export const PARTS = {
  actor: [...PARTS_1.actor, "principal_type", "principal_name", "via", "session_ref"],
  content: [...PARTS_1.content, "targets", "idempotency_key"],
};
const PART_NAMES = ["actor", "content"];
const SEAL = ["chain", "seq", "prev_hash", "hash", "mac", "key_id"].concat(
  PART_NAMES.flatMap((part) => [`${part}_salt`, `${part}_digest`]),
);
const CONTROL = "control:";

export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.keys(value).sort();
  return `{${members.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

const sha256 = (...lines) => createHash("sha256").update(lines.join("\n")).digest("hex");
const textOf = (record, keep) =>
  canonical(Object.fromEntries(Object.entries(record).filter(([field]) => keep(field))));
const isIn = (record, part, field) => (record.v === 1 ? PARTS_1 : PARTS)[part].includes(field);

export const derive = (secret, use, bytes = 32) =>
  Buffer.from(hkdfSync("sha256", secret.trim(), "", `sealtrail/1/${use}`, bytes));
export const macOf = (secret, hash) =>
  createHmac("sha256", derive(secret, "record")).update(hash).digest("hex");
export const partText = (record, part) => textOf(record, (field) => isIn(record, part, field));
export const envelopeText = (record) =>
  textOf(record, (field) => !SEAL.includes(field) && !PART_NAMES.some((part) => isIn(record, part, field)));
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

const linesOf = (ndjson) =>
  ndjson
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const absentParts = (record) =>
  PART_NAMES.filter((part) => record[`${part}_digest`] && partText(record, part) === "{}");

function checkSignature(label, { signature, ...signed }, publicKey) {
  const bytes = Buffer.from(`${label}\n${canonical(signed)}`);
  check(verify(null, bytes, createPublicKey(publicKey), Buffer.from(signature, "hex")), "wrong signature");
}

function checkSeal(record) {
  const at = `${record.chain} ${record.seq}`;
  check(record.hash === hashOf(record), `${at}: wrong hash`);
  for (const part of PART_NAMES.filter((name) => partText(record, name) !== "{}"))
    check(record[`${part}_digest`] === digestOf(record, part), `${at}: wrong digest`);
}

const treeHash = (...hex) =>
  createHash("sha256")
    .update(Buffer.from(hex.join(""), "hex"))
    .digest("hex");

class Tree {
  stack = [];
  leaves = 0;

  push(root, size) {
    this.leaves += size;
    let top = { root, size };
    while (this.stack.at(-1)?.size === top.size)
      top = { root: treeHash("01", this.stack.pop().root, top.root), size: 2 * top.size };
    this.stack.push(top);
  }

  addLeaf(hash) {
    this.push(treeHash("00", hash), 1);
  }

  /** The cover of the next `count` leaves. */
  addCover(subtrees, count) {
    const end = this.leaves + count;
    for (const root of subtrees) {
      check(this.leaves < end && /^[\da-f]{64}$/.test(root), "wrong cover");
      let size = 1;
      while (this.leaves % (2 * size) === 0 && this.leaves + 2 * size <= end) size *= 2;
      this.push(root, size);
    }
    check(this.leaves === end, "wrong cover");
  }

  get root() {
    return this.stack.map(({ root }) => root).reduceRight((right, left) => treeHash("01", left, right));
  }
}

function numbersOf(runs) {
  const numbers = [];
  for (let index = 0, last = 0; index < runs.length; index += 2) {
    last += runs[index];
    for (let taken = 0; taken < runs[index + 1]; taken++) numbers.push(++last);
  }
  return numbers;
}

/** Each chain's records and stubs by their seq, in order. Of repeated lines, the record that shows the least. */
function chainsOf(lines) {
  const chains = new Map();
  const shown = (line) => (line.removed === true ? 1 : -absentParts(line).length);
  for (const line of lines.toSorted((a, b) => a.seq - b.seq || shown(b) - shown(a))) {
    const { chain, seq, hash } = line;
    if (!chains.has(chain)) chains.set(chain, new Map());
    check((chains.get(chain).get(seq)?.hash ?? hash) === hash, `${chain} ${seq}: two hashes`);
    chains.get(chain).set(seq, line);
  }
  return chains;
}

/** The facts of the vouched system records with this action that concern a chain. Version 1 has them in that chain. */
function factsAbout(system, action, chain) {
  return system
    .filter((record) => record.action === action)
    .map((record) => ({ ...record.system, v: record.chain === CONTROL ? 2 : 1, in: record.chain }))
    .filter((facts) => (facts.v === 1 ? facts.in : facts.chain) === chain);
}

function checkChain(chain, lines, system, storeId) {
  const [first] = lines.values();
  const erased = new Set(
    factsAbout(system, "audit.erased", chain).flatMap((facts) =>
      PART_NAMES.flatMap((part) =>
        (facts.v === 1 ? facts[part] : numbersOf(facts[part])).map((seq) => `${part} ${seq}`),
      ),
    ),
  );
  const removals = factsAbout(system, "audit.removed", chain).map(({ seqs, digest }) => ({
    seqs: numbersOf(seqs),
    digest,
  }));
  for (const [seq, line] of lines) {
    const at = `${chain} ${seq}`;
    const before = lines.get(seq - 1);
    check(before || line === first, `${at}: out of sequence`);
    if (line.removed === true) {
      check(
        removals.some(({ seqs }) => seqs.includes(seq)),
        `${at}: removed without a record`,
      );
      continue;
    }
    check(!before || line.prev_hash === before.hash, `${at}: broken link`);
    for (const part of absentParts(line))
      check(erased.has(`${part} ${seq}`), `${at}: erased without a record`);
  }
  for (const { seqs, digest } of removals.filter(({ seqs }) =>
    seqs.every((seq) => lines.get(seq)?.removed === true),
  ))
    check(
      digest === sha256(seqs.map((seq) => lines.get(seq).hash).join("")),
      `${chain}: not the removed records`,
    );

  const follows = (hash) => first.removed === true || first.prev_hash === hash;
  const isPruned = factsAbout(system, "audit.pruned", chain)
    .filter(({ v, store_id }) => v !== 1 || store_id === storeId)
    .some(({ seq, hash }) => seq >= first.seq || (seq === first.seq - 1 && follows(hash)));
  check(isPruned || (first.seq === 1 && follows(storeId)), `${chain}: start is missing`);
}

function checkHead({ chain, seq, hash, first_seq, root }, chains, system) {
  const lines = chains.get(chain);
  check(lines, `${chain}: removed`);
  const [start] = lines.keys();
  if (seq < start - 1) return;
  if (seq >= start) {
    check(lines.has(seq), `${chain}: cut off`);
    check(lines.get(seq).hash === hash, `${chain} ${seq}: not the signed record`);
  }
  if (root === undefined) return;
  const tree = new Tree();
  if (start > first_seq) {
    const pruned = factsAbout(system, "audit.pruned", chain).find(
      (facts) => facts.subtrees && facts.seq === start - 1,
    );
    check(pruned, `${chain}: start is missing`);
    tree.addCover(pruned.subtrees, start - first_seq);
  }
  for (let next = Math.max(start, first_seq); next <= seq; next++) tree.addLeaf(lines.get(next).hash);
  check(tree.root === root, `${chain} ${seq}: wrong root`);
}

/** Rule 3. A record of a retired key needs no mac, since its retirement has the roots. */
function checkMacs(records, secrets) {
  const byId = new Map(secrets.map((secret) => [derive(secret, "key-id", 8).toString("hex"), secret]));
  const hasMac = ({ key_id, mac, hash }) => byId.has(key_id) && mac === macOf(byId.get(key_id), hash);
  const retired = new Map();
  // Newest first: a later retirement vouches for an earlier one that its key sealed.
  for (const record of records.filter(isRetirement).sort((a, b) => b.seq - a.seq))
    if (hasMac(record) || retired.has(record.key_id)) retired.set(record.system.key_id, record.system.heads);
  for (const record of records) {
    const { chain, seq, key_id } = record;
    const heads = retired.get(key_id);
    if (!heads) check(hasMac(record), `${chain} ${seq}: wrong mac`);
    else check(seq <= heads.find((head) => head.chain === chain)?.seq, `${chain} ${seq}: retired key`);
  }
}

const isRetirement = ({ chain, kind, action }) =>
  chain === CONTROL && kind === "system" && action === "audit.key_retired";

/**
 * Checks a whole trail. Throws at the first fault, and otherwise gives the number of records. It works out no marks,
 * so a fault that was acknowledged is thrown too.
 */
export function verifyExport(ndjson, checkpoint, publicKey, secrets?) {
  checkSignature("sealtrail/1/checkpoint", checkpoint, publicKey);
  const lines = linesOf(ndjson);
  const allRecords = lines.filter(({ removed }) => removed !== true);
  for (const record of allRecords) checkSeal(record);
  const chains = chainsOf(lines);
  if (secrets) checkMacs(allRecords, secrets);

  const hasStubUpTo = ({ chain, seq }) =>
    lines.some((line) => line.removed === true && line.chain === chain && line.seq <= seq);
  const proving = checkpoint.heads.filter((head) => head.root !== undefined || !hasStubUpTo(head));
  const vouched = allRecords.filter(
    ({ chain, seq }) => secrets || proving.some((head) => head.chain === chain && seq <= head.seq),
  );
  const system = vouched.filter(({ kind }) => kind === "system");
  for (const [chain, own] of chains) checkChain(chain, own, system, checkpoint.store_id);

  const withHeads = ["audit.heads", "audit.acknowledged", "audit.key_retired"];
  const sealed = allRecords.filter(({ kind }) => kind === "system");
  const heads = sealed
    .filter(({ action }) => withHeads.includes(action))
    .flatMap((record) => record.system.heads);
  for (const head of [...checkpoint.heads, ...heads]) checkHead(head, chains, system);
  for (const { chain, seq, action } of sealed) check(action !== "audit.break", `${chain} ${seq}: break`);
  check(vouched.length > 0, "nothing is vouched for");
  return new Set(allRecords.map(({ chain, seq }) => `${seq} ${chain}`)).size;
}

/** Checks a proof export, also against `earlier` checkpoints that it was made for, and gives its records. */
export function verifyProof(ndjson, publicKey, earlier = []) {
  const [{ proof, checkpoint }, ...lines] = linesOf(ndjson);
  const statement = lines.pop();
  check(proof === 2 && statement?.statement === 2, "not a whole proof");
  for (const one of [checkpoint, ...earlier]) checkSignature("sealtrail/1/checkpoint", one, publicKey);
  checkSignature("sealtrail/2/statement", statement, publicKey);
  check(statement.checkpoint === checkpoint.signature, "another checkpoint");

  const trees = new Map(
    checkpoint.heads.map((head) => [head.chain, { head, tree: new Tree(), roots: new Map() }]),
  );
  const records = [];
  for (const line of lines) {
    check(trees.has(line.chain), `${line.chain}: not in the checkpoint`);
    const { head, tree, roots } = trees.get(line.chain);
    const isRecord = "seq" in line;
    const [from, through] = isRecord ? [line.seq, line.seq] : [line.from, line.through];
    check(from === head.first_seq + tree.leaves && through >= from, `${line.chain} ${from}: out of sequence`);
    if (isRecord) {
      checkSeal(line);
      records.push(line);
      tree.addLeaf(line.hash);
    } else tree.addCover(line.subtrees, through - from + 1);
    roots.set(through, tree.root);
  }
  for (const { head, tree, roots } of trees.values()) {
    check(head.first_seq + tree.leaves - 1 === head.seq, `${head.chain}: cut off`);
    check(roots.get(head.seq) === head.root, `${head.chain}: wrong root`);
  }
  for (const { chain, seq, root } of earlier.flatMap(({ heads }) => heads)) {
    const isPruned = statement.pruned.some((start) => start.chain === chain && seq < start.seq);
    check(isPruned || (root && trees.get(chain)?.roots.get(seq) === root), `${chain} ${seq}: rewritten`);
  }
  const listed = records.map((record) => `${[record.hash, ...absentParts(record)].join(" ")}\n`).join("");
  check(
    records.length === statement.records && sha256(listed) === statement.digest,
    "not the stated records",
  );
  return records;
}

import fc from "fast-check";
import { prune, takeCheckpoint, toNdjson, verdictOf, verifyRecords, verifyStore } from "sealtrail/internal";
import { expect, test } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { rehashed, relinked, storeChain, stubOf, without, withoutPart, withSystemRecord } from "./forgery.ts";
import { partText, verifyExport } from "./independent-verifier.ts";
import {
  CONTROL,
  copyOf,
  execute,
  exportOf,
  keyring,
  logMany,
  moment,
  ORDER,
  TRAIL,
  trailAt,
  verifyExported,
} from "./trails.ts";

const person = fc.constantFrom("usr_a", "u_b", "usr_c");
const tenant = fc.constantFrom("acme", "globex");
const event = fc.record(
  {
    action: fc.constantFrom("note.added", "note.read"),
    principal_id: person,
    tenant_id: tenant,
    target: fc.record({ type: fc.constantFrom("user", "invoice"), id: person }),
    details: fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
  },
  { noNullPrototype: true },
);
const named = (name, value = fc.constant(null), weight = 1) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), value),
});
const step = fc.oneof(
  named("write", fc.tuple(fc.nat(1), fc.array(event, { minLength: 2, maxLength: 4 })), 6),
  named("execute", fc.tuple(person, tenant)),
  named("rotate", fc.boolean()),
  named("erase", person, 2),
  named("pruneAll", fc.nat(8)),
  named("pruneReads", undefined, 2),
  named("hold", tenant, 2),
  named("purge", tenant),
  named("checkpoint", undefined, 2),
);

/** Two writers share a store. A step that a hold refuses is part of an honest history too. */
async function play(steps) {
  let secrets = ["0".repeat(32)];
  const keys = () => ({ secretKey: secrets[0], previousKeys: secrets.slice(1) });
  const { service: first, path } = scratchService(keys());
  await first.flush();
  const open = () => scratchService({ path, ...keys() }).service;
  let writers = [first, open()];
  const closeAll = () => Promise.all(writers.map((writer) => writer.close()));
  const [moments, checkpoints, publicKeys, held] = [[], [], new Set(), new Set()];
  const withTool = async (work) => {
    const tool = trailAt(path, keys());
    await work(tool).finally(() => tool.close());
  };
  const actions = {
    write: ([writer, events]) => logMany(writers[writer], events.length, (index) => events[index]),
    execute: ([principal, tenant_id]) => execute(writers[1], principal, { tenant_id }),
    async rotate(isRetired) {
      await closeAll();
      const [old] = secrets;
      secrets = [String(moments.length).padEnd(32, "k"), ...secrets];
      writers = [open(), open()];
      if (!isRetired) return;
      await writers[0].retireKey(keyring({ secretKey: old }).current.id, ORDER);
      secrets = secrets.filter((secret) => secret !== old);
    },
    erase: (id) => writers[0].eraseGDPRData({ id, all_tenants: true }),
    pruneAll: (ago) => withTool((tool) => prune(tool, { before: moments[ago] ?? moments.at(-1) })),
    pruneReads: () =>
      withTool((tool) => prune(tool, { before: moments[0], filter: { action: "note.read" } })),
    hold: (tenant_id) =>
      writers[0][held.delete(tenant_id) ? "release" : held.add(tenant_id) && "hold"]({ tenant_id, ...ORDER }),
    purge: (tenant_id) => writers[1].forTenant(tenant_id).purge(ORDER),
    async checkpoint() {
      checkpoints.push(await writers[0].checkpoint());
      publicKeys.add(writers[0].publicKey());
    },
  };
  for (const [name, value] of steps) {
    await Promise.all(writers.map((writer) => writer.flush()));
    moments.unshift(await moment());
    await actions[name](value).catch((error) => expect(error).toMatchObject({ reason: "held" }));
  }
  await closeAll();
  return { path, secrets, options: keys(), checkpoints, publicKeys };
}

/** Every way in which one line of a chain, or the chain from or up to it, can be tampered with. */
function* tamperingsOf(chain, storeId) {
  const hasStubs = chain.some(({ removed }) => removed);
  for (const [index, record] of chain.entries()) {
    const { seq, hash } = record;
    yield [`cut from ${seq}`, chain.slice(0, index)];
    if (record.removed) {
      yield [`forge the stub ${seq}`, chain.with(index, { ...record, hash: "f".repeat(64) })];
      continue;
    }
    const changed = { ...record, severity: "changed" };
    yield [`edit ${seq}`, chain.with(index, changed)];
    yield [`rehash ${seq}`, chain.with(index, rehashed(changed))];
    yield [`strip ${seq}`, chain.with(index, without(record, "hash", "mac"))];
    yield [`delete ${seq}`, chain.toSpliced(index, 1)];
    yield [`pass ${seq} off as removed`, chain.with(index, stubOf(record))];
    yield [`prune to ${seq}`, chain.slice(index + 1)];
    const next = chain[index + 1];
    if (next && !next.removed)
      yield [`swap ${seq}`, chain.toSpliced(index, 2, { ...next, seq }, { ...record, seq: next.seq })];
    if (!hasStubs) {
      yield [`rehash from ${seq}`, relinked(chain.with(index, changed), index)];
      yield [`insert before ${seq}`, relinked(chain.toSpliced(index, 0, changed), index)];
    }
    if (record.action === "audit.held") yield [`release ${seq}`, relinked(chain.toSpliced(index, 1), index)];
    if (chain.at(-1).kind !== "system") continue;

    const pruned = withSystemRecord(chain, "audit.pruned", { seq, hash, store_id: storeId });
    yield [`forge a pruning to ${seq}`, pruned.slice(index + 1)];
    for (const part of ["actor", "content"].filter((name) => partText(record, name) !== "{}")) {
      const erased = chain.with(index, withoutPart(record, part));
      const facts = { actor: [], content: [], [part]: [seq] };
      yield [
        `edit the ${part} of ${seq}`,
        chain.with(index, { ...record, [part === "actor" ? "ip" : "path"]: "/" }),
      ];
      yield [`erase the ${part} of ${seq}`, erased];
      yield [`forge an erasure of the ${part} of ${seq}`, withSystemRecord(erased, "audit.erased", facts)];
    }
  }
}

/** A record's removal or its chain's pruning, with a forged record of it at the control chain's end. */
function* forgedOrders(lines) {
  const control = lines.filter(({ chain }) => chain === CONTROL);
  const record = lines.find(({ chain, removed }) => chain === TRAIL && !removed);
  if (control.length === 0) return;
  const { chain, seq, hash } = record;
  const forge = (action, facts) =>
    withSystemRecord(control, action, { ...ORDER, chain, rule: null, ...facts }).at(-1);
  const removed = forge("audit.removed", { seqs: [seq - 1, 1], digest: hash });
  yield ["forge a removal", [...lines.map((line) => (line === record ? stubOf(line) : line)), removed]];
  const pruned = forge("audit.pruned", { first_seq: 1, seq, hash, subtrees: [hash] });
  yield ["forge a pruning", [...lines.filter((line) => line.chain !== chain || line.seq > seq), pruned]];
}

test("every history verifies against every checkpoint, and every single tampering of it is caught", async () => {
  const seen = new Set();
  const histories = fc.array(step, { minLength: 14, maxLength: 18 });
  const property = fc.asyncProperty(histories, fc.nat(), async (steps, pick) => {
    const { path, secrets, options, checkpoints, publicKeys } = await play(steps);
    const tool = trailAt(path, options);
    const keys = tool.keys();
    const checkpoint = await takeCheckpoint(tool);
    const publicKey = [...publicKeys.add(keys.current.publicKey())];
    const lines = await exportOf(tool);
    const checked = lines.filter(({ removed }) => !removed).length;
    const ofExport = async (all, given) => [
      await verifyExported(all, keys, { checkpoint: given }),
      await verifyExported(all, undefined, { checkpoint: given, publicKey }),
    ];
    const ofStore = async (trail, given) => {
      const reports = [
        await verifyStore(trail, { checkpoint: given }),
        await verifyStore(trail, { checkpoint: given, publicKey }),
      ];
      await trail.close();
      return reports;
    };

    const proof = await exportOf(tool, { proof: true, selection: { tenant_id: "acme" }, checkpoints });
    const ofProof = (all) =>
      verifyRecords({ records: all, complete: true }, undefined, { checkpoint: checkpoints, publicKey });
    expect((await ofProof(proof)).problems).toEqual([]);
    for (const index of proof.keys()) expect((await ofProof(proof.toSpliced(index, 1))).ok).toBe(false);

    const all = [...checkpoints, checkpoint];
    for (const report of [...(await ofStore(tool, all)), ...(await ofExport(lines, all))]) {
      expect(report).toMatchObject({ problems: [], checked, checkpoints: all.map(() => ({ holds: true })) });
    }
    for (const old of checkpoints) {
      const [withKey, withPublicKey] = await ofExport(lines, old);
      expect(withKey.problems).toEqual([]);
      expect(verdictOf(withPublicKey)).not.toBe("tampered");
    }
    expect(verifyExport(toNdjson(lines), checkpoint, keys.current.publicKey(), secrets)).toBe(checked);
    for (const { action, chain } of lines) seen.add(action).add(chain);
    if (secrets.length > 1) seen.add("rotation");

    for (const [name, forged] of forgedOrders(lines)) {
      expect(
        (await ofExport(forged, checkpoint)).map(({ ok }) => ok),
        name,
      ).toEqual([false, false]);
    }
    for (const { chain } of checkpoint.heads) {
      const others = lines.filter((line) => line.chain !== chain);
      const tamperings = [
        ...tamperingsOf(
          lines.filter((line) => line.chain === chain),
          checkpoint.store_id,
        ),
      ];
      for (const [index, [name, tampered]] of tamperings.entries()) {
        const reports = await ofExport(
          chain === CONTROL ? [...tampered, ...others] : [...others, ...tampered],
          checkpoint,
        );
        if (index === pick % tamperings.length) {
          const copy = copyOf(path);
          storeChain(copy, chain, tampered);
          reports.push(...(await ofStore(trailAt(copy, options), checkpoint)));
        }
        for (const { ok, problems } of reports) {
          const chains = new Set(problems.map((problem) => problem.chain).filter(Boolean));
          // What the control chain no longer explains is a problem of the chain that lost it.
          expect(
            [ok, ...(chain === CONTROL && chains.has(chain) ? [chain] : chains)],
            `${name} in ${chain}`,
          ).toEqual([false, chain]);
          if (chain !== CONTROL) expect(problems.length, `${name} in ${chain}`).toBeLessThanOrEqual(5);
        }
      }
    }

    const copy = copyOf(path);
    runSql(
      copy,
      "UPDATE audit_log SET tenant_key = 7 WHERE chain = ? AND seq = ?",
      TRAIL,
      checkpoint.heads.at(-1).seq,
    );
    for (const report of await ofStore(trailAt(copy, options), checkpoint)) expect(report.ok).toBe(false);
  });
  await fc.assert(property, { seed: 4, numRuns: 5, endOnFailure: true });
  const actions = ["erased", "pruned", "removed", "held", "released", "key_retired", "anchor"];
  expect([...seen]).toEqual(
    expect.arrayContaining([...actions.map((action) => `audit.${action}`), "rotation"]),
  );
}, 180_000);

import { prune, takeCheckpoint, toNdjson, verifyStore } from "sealtrail/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { rehashed, relinked, storeChain, without, withoutPart, withSystemRecord } from "./forgery.ts";
import { partText, verifyExport } from "./independent-verifier.ts";
import { copyOf, execute, exportOf, logMany, moment, trailAt, verifyExported } from "./trails.ts";

const person = fc.constantFrom("usr_a", "u_b", "usr_c");
const event = fc.record(
  {
    principal_id: person,
    target: fc.record({ type: fc.constantFrom("user", "invoice"), id: person }),
    details: fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
  },
  { noNullPrototype: true },
);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: fc.array(event, { minLength: 1, maxLength: 4 }) }) },
  fc.record({ execute: person }),
  fc.record({ restart: fc.constantFrom("default", "other") }),
  fc.record({ rotate: fc.constant(true) }),
  { weight: 2, arbitrary: fc.record({ erase: person }) },
  fc.record({ pruneStepsAgo: fc.nat(6) }),
);

async function play(steps) {
  const secrets = ["0".repeat(32)];
  const keys = () => ({ secretKey: secrets[0], previousKeys: secrets.slice(1) });
  let { service, path } = scratchService(keys());
  const moments = [];
  for (const one of steps) {
    await service.flush();
    moments.unshift(await moment());
    if (one.write) await logMany(service, one.write.length, (index) => one.write[index]);
    else if (one.execute) await execute(service, one.execute);
    else if (one.erase) await service.eraseGDPRData(one.erase);
    else if (one.restart || one.rotate) {
      await service.close();
      if (one.rotate) secrets.unshift(String(secrets.length).repeat(32));
      ({ service } = scratchService({ path, instance: one.restart, ...keys() }));
    } else {
      const tool = trailAt(path, keys());
      await prune(tool, { before: moments[one.pruneStepsAgo] ?? moments.at(-1) });
      await tool.close();
    }
  }
  await service.close();
  return { path, secrets, options: keys() };
}

/** Every way in which one record of a chain, or the chain from or up to it, can be tampered with. */
function* tamperingsOf(chain, storeId) {
  for (const [index, record] of chain.entries()) {
    const { seq, hash } = record;
    const changed = { ...record, severity: "changed" };
    yield [`edit ${seq}`, chain.with(index, changed)];
    yield [`rehash ${seq}`, chain.with(index, rehashed(changed))];
    yield [`rehash from ${seq}`, relinked(chain.with(index, changed), index)];
    yield [`strip ${seq}`, chain.with(index, without(record, "hash", "mac"))];
    yield [`delete ${seq}`, chain.toSpliced(index, 1)];
    yield [`insert before ${seq}`, relinked(chain.toSpliced(index, 0, changed), index)];
    yield [`cut from ${seq}`, chain.slice(0, index)];
    yield [`prune to ${seq}`, chain.slice(index + 1)];
    const next = chain[index + 1];
    if (next)
      yield [`swap ${seq}`, chain.toSpliced(index, 2, { ...next, seq }, { ...record, seq: next.seq })];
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

test("every history verifies, and every single tampering of it is caught in its chain", async () => {
  const seen = new Set();
  const histories = fc.array(step, { minLength: 8, maxLength: 14 });
  const property = fc.asyncProperty(histories, fc.nat(), async (steps, pick) => {
    const { path, secrets, options } = await play(steps);
    const tool = trailAt(path, options);
    const keys = tool.keys();
    const checkpoint = await takeCheckpoint(tool);
    const auditor = { checkpoint, publicKey: keys.current.publicKey() };
    const records = await exportOf(tool);
    const ofExport = async (all) => [
      await verifyExported(all, keys, { checkpoint }),
      await verifyExported(all, undefined, auditor),
    ];
    const ofStore = async (trail) => {
      const reports = [await verifyStore(trail, { checkpoint }), await verifyStore(trail, auditor)];
      await trail.close();
      return reports;
    };
    for (const report of [...(await ofStore(tool)), ...(await ofExport(records))]) {
      expect(report).toMatchObject({ ok: true, checked: records.length });
    }
    expect(verifyExport(toNdjson(records), checkpoint, auditor.publicKey, secrets)).toBe(records.length);
    for (const { action } of records) seen.add(action);
    if (secrets.length > 1) seen.add("rotation");

    for (const { chain } of checkpoint.heads) {
      const others = records.filter((record) => record.chain !== chain);
      const own = records.filter((record) => record.chain === chain);
      const tamperings = [...tamperingsOf(own, checkpoint.store_id)];
      for (const [index, [name, tampered]] of tamperings.entries()) {
        const reports = await ofExport([...others, ...tampered]);
        if (index === pick % tamperings.length) {
          const copy = copyOf(path);
          storeChain(copy, chain, tampered);
          reports.push(...(await ofStore(trailAt(copy, options))));
        }
        for (const { ok, problems } of reports) {
          const chains = new Set(problems.map((problem) => problem.chain).filter(Boolean));
          expect([ok, ...chains], `${name} in ${chain}`).toEqual([false, chain]);
          expect(problems.length, `${name} in ${chain}`).toBeLessThanOrEqual(5);
        }
      }
    }

    const copy = copyOf(path);
    const { id } = records[pick % records.length];
    runSql(copy, "UPDATE audit_entries SET tenant_id = 'other' WHERE id = ?", id);
    for (const report of await ofStore(trailAt(copy, options))) expect(report.ok).toBe(false);
  });
  await fc.assert(property, { seed: 4, numRuns: 8, endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining(["audit.erased", "audit.pruned", "audit.anchor", "rotation"]),
  );
}, 180_000);

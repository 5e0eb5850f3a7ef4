import fc from "fast-check";
import { AuditError } from "sealtrail";
import { takeCheckpoint, verifyRecords } from "sealtrail/internal";
import { expect, test } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { withSystemRecord } from "./forgery.ts";
import { canonical } from "./independent-verifier.ts";
import { exportOf, keyring, sharedSmallStore, trailAt, verifyExported } from "./trails.ts";

const RUNS = { seed: 4, numRuns: 300 };
const hostile = fc.constantFrom(
  { toString: 1, valueOf: 1 },
  JSON.parse('{"__proto__":{"a":1}}'),
  "",
  0,
  -1,
  2 ** 53,
  null,
);
const json = fc.oneof(fc.jsonValue({ maxDepth: 2 }), hostile);
const anything = fc.oneof(
  json,
  fc.anything({ maxDepth: 2, withBigInt: true, withNullPrototype: true, withDate: true }),
);

/** The object with one field changed, added or removed. */
const changed = (original, values) =>
  fc
    .tuple(fc.constantFrom(...Object.keys(original), "added"), fc.option(values, { nil: undefined }))
    .map(([field, value]) => ({ ...original, [field]: value }))
    .filter((result) => canonical(JSON.parse(JSON.stringify(result))) !== canonical(original));

/** Gives the result, or `undefined` for a clear refusal. Any other error is a crash. */
const orRefusal = (promise) =>
  promise.catch((error) => {
    expect(error).toBeInstanceOf(AuditError);
    expect(error.code).toBe("AUDIT_PLUGIN_INVALID_INPUT");
  });

async function signedExport() {
  const path = await sharedSmallStore();
  const tool = trailAt(path);
  const auditor = { checkpoint: await takeCheckpoint(tool), publicKey: tool.keys().current.publicKey() };
  return { path, auditor, records: await exportOf(tool) };
}

test("no changed checkpoint or public key passes", async () => {
  const { auditor, records } = await signedExport();
  const { checkpoint, publicKey } = auditor;
  const text = JSON.stringify(checkpoint);
  const checkpoints = fc.oneof(
    changed(checkpoint, json),
    changed(checkpoint.heads[1], json).map((head) => ({ ...checkpoint, heads: [checkpoint.heads[0], head] })),
    fc.nat(text.length - 1).map((length) => text.slice(0, length)),
    anything,
  );
  const publicKeys = fc.oneof(
    anything,
    fc.nat(publicKey.length - 30).map((length) => publicKey.slice(0, length)),
  );
  const options = fc.oneof(
    checkpoints.map((given) => ({ checkpoint: given, publicKey })),
    publicKeys.map((given) => ({ checkpoint, publicKey: given })),
  );
  const property = fc.asyncProperty(options, async (given) => {
    expect((await orRefusal(verifyExported(records, undefined, given)))?.ok).not.toBe(true);
  });
  await fc.assert(property, RUNS);
});

test("no changed record passes with the key, in an export or alone", async () => {
  const { records } = await signedExport();
  const changes = fc
    .nat(records.length - 1)
    .chain((index) => changed(records[index], json).map((one) => [index, one]));
  const keys = keyring();
  const property = fc.asyncProperty(changes, async ([index, record]) => {
    expect((await verifyExported(records.with(index, record), keys)).ok).toBe(false);
    expect((await verifyRecords({ records: [record], complete: false }, keys)).ok).toBe(false);
  });
  await fc.assert(property, RUNS);
});

test("forged system records with any facts excuse nothing, and give a report that is JSON", async () => {
  const { auditor, records } = await signedExport();
  const names = [
    "actor",
    "content",
    "seq",
    "hash",
    "store_id",
    "reason",
    "dropped",
    "from",
    "to",
    "run_id",
    "chain",
    "heads",
  ];
  const facts = fc.oneof(
    json,
    fc.dictionary(fc.constantFrom(...names), fc.oneof(json, fc.nat(12), fc.array(fc.nat(12)))),
  );
  const action = fc.constantFrom("erased", "pruned", "break", "gap", "started", "stopped", "heads");
  const property = fc.asyncProperty(action, facts, async (name, system) => {
    const forged = withSystemRecord(records, `audit.${name}`, system).toSpliced(4, 1);
    for (const report of [
      await verifyExported(forged, keyring()),
      await verifyExported(forged, undefined, auditor),
    ]) {
      expect(report.ok).toBe(false);
      expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    }
  });
  await fc.assert(property, RUNS);
});

test("the service answers any list of records, and any cursor, with a result or a clear refusal", async () => {
  const { path, records } = await signedExport();
  const { service } = scratchService({ path });
  const item = fc.oneof(
    anything,
    fc.record({ chain: json, seq: json }),
    anything.map((details) => ({ ...records[0], details, ip: 1 })),
  );
  const cursors = fc.oneof(anything, fc.uuid(), fc.constant(`${records[6].id}' OR 1 --`));
  const property = fc.asyncProperty(fc.array(item, { maxLength: 5 }), cursors, async (items, cursor) => {
    expect((await service.verifyChainIntegrity(items)).ok).toBe(false);
    const page = await orRefusal(service.query({ principal_id: "u_b", cursor }));
    expect(page?.records.filter(({ principal_id }) => principal_id !== "u_b") ?? []).toEqual([]);
  });
  await fc.assert(property, RUNS);
});

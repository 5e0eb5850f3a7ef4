import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { sqliteSink } from "sealtrail";
import { openTrail, verifyNdjson, verifyStore } from "sealtrail/internal";
import { expect, onTestFinished, test } from "vitest";
import { verifyExport, verifyProof } from "../evidence/independent-verifier.ts";
import { exportOf, linesOf } from "../evidence/trails.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";

// These files stand for what users have stored. They are never made anew.
const fixture = (name) => readFileSync(new URL(`../fixtures/format-2/${name}`, import.meta.url));
const keys = { secretKey: "format-2-fixture-key-after-the-rotation" };
const [checkpoint, publicKey, exported, proof] = [
  "checkpoint.json",
  "public-key.pem",
  "export.ndjson",
  "proof.ndjson",
].map((name) => String(fixture(name)));

function copyOfStore() {
  const path = join(scratchFolder(), "audit.db");
  writeFileSync(path, gunzipSync(fixture("audit.db.gz")));
  return path;
}

const verifyText = (text, options) => verifyNdjson({ chunks: [text], complete: true }, undefined, options);

test("a format 2 export, with a pruning, a purge, an erasure and a retired key, verifies with the public key", async () => {
  const records = linesOf(exported).filter(({ removed }) => !removed);
  expect(records.map(({ action }) => action)).toEqual(
    expect.arrayContaining([
      "audit.pruned",
      "audit.removed",
      "audit.erased",
      "audit.held",
      "audit.key_retired",
    ]),
  );
  expect(await verifyText(exported, { checkpoint, publicKey })).toMatchObject({
    ok: true,
    checked: records.length,
  });
  expect(verifyExport(exported, JSON.parse(checkpoint), publicKey, [keys.secretKey])).toBe(records.length);
});

test("a format 2 proof verifies with the public key", async () => {
  const records = verifyProof(proof, publicKey);
  expect(new Set(records.map(({ tenant_id }) => tenant_id))).toEqual(new Set(["acme"]));
  expect(await verifyText(proof, { publicKey })).toMatchObject({ ok: true, checked: records.length });
});

test("a format 2 store opens whole", async () => {
  const trail = openTrail(sqliteSink({ path: copyOfStore() }), keys);
  onTestFinished(() => trail.close());
  expect(await exportOf(trail)).toEqual(linesOf(exported));
  expect((await verifyStore(trail, { checkpoint })).problems).toEqual([]);
});

test("a format 2 store can be queried and extended", async () => {
  const { service } = scratchService({ path: copyOfStore(), ...keys });
  expect(service.publicKey()).toBe(publicKey);
  expect(await service.executions.listIncomplete()).toMatchObject([
    { anchor: { operation_id: "report.read" } },
  ]);
  expect(await service.holds()).toHaveLength(1);
  await service.log({
    action: "invoice.paid",
    principal: { id: "u_1", via: { id: "s_2", type: "support" } },
  });
  const actionsOf = async (query) => (await service.query(query)).records.map(({ action }) => action);
  expect(await actionsOf({ via_id: "s_2" })).toEqual(["invoice.paid", "member.added"]);
  expect(await actionsOf({ target: { type: "user", id: "u_9" } })).toEqual(["member.added"]);
  expect((await service.verifyChainIntegrity(undefined, { checkpoint })).problems).toEqual([]);
});

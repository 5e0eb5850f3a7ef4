import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { sqliteSink } from "sealtrail";
import { openTrail, verifyRecords, verifyStore } from "sealtrail/internal";
import { expect, onTestFinished, test } from "vitest";
import { exportOf } from "../evidence/trails.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";

// These files stand for what users have stored. They are never made anew.
const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const keys = {
  secretKey: "format-1-fixture-key-after-the-rotation",
  previousKeys: ["format-1-fixture-key-before-rotation"],
};
const checkpoint = String(fixture("checkpoint.json"));
const publicKey = String(fixture("public-key.pem"));
const exported = String(fixture("export.ndjson"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function copyOfStore() {
  const path = join(scratchFolder(), "audit.db");
  writeFileSync(path, gunzipSync(fixture("audit.db.gz")));
  return path;
}

test("a format 1 export, with a pruning, a rotation and an erasure, verifies with the public key", async () => {
  expect(exported.map(({ action }) => action)).toEqual(
    expect.arrayContaining(["audit.pruned", "audit.erased"]),
  );
  expect(new Set(exported.map(({ key_id }) => key_id)).size).toBe(2);
  const report = await verifyRecords({ records: exported, complete: true }, undefined, {
    checkpoint,
    publicKey,
  });
  expect(report).toMatchObject({ ok: true, checked: exported.length });
});

test("a format 1 store opens whole", async () => {
  const trail = openTrail(sqliteSink({ path: copyOfStore() }), keys);
  onTestFinished(() => trail.close());
  expect(await exportOf(trail)).toEqual(exported);
  expect(await verifyStore(trail, { checkpoint })).toMatchObject({ ok: true, checked: exported.length });
});

test("a format 1 store can be queried and extended", async () => {
  const { service } = scratchService({ path: copyOfStore(), ...keys });
  expect(service.publicKey()).toBe(publicKey);
  expect(await service.executions.listIncomplete()).toMatchObject([
    { anchor: { operation_id: "report.read" } },
  ]);
  await service.log({ action: "invoice.paid", principal_id: "u_1" });
  const { records } = await service.query({ principal_id: "u_1" });
  expect(records.map(({ action }) => action)).toEqual([
    "invoice.paid",
    "POST /payouts",
    "GET /users/:id",
    "invoice.sent",
  ]);
  expect((await service.verifyChainIntegrity(undefined, { checkpoint })).problems).toEqual([]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { eraseSubject, planPruning, prune, verifyStore } from "sealtrail/internal";
import { expect, test } from "vitest";
import { actionsOf, sqliteStore } from "./stores.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const KEYS = {
  secretKey: "format-1-fixture-key-after-the-rotation",
  previousKeys: ["format-1-fixture-key-before-rotation"],
};

test("a format 1 store is planned on as it is, and keeps what explains its own erasure and pruning", async () => {
  const store = sqliteStore();
  writeFileSync(store.path, gunzipSync(fixture("audit.db.gz")));
  const tool = store.tool(KEYS);
  const before = new Date();
  const problems = async () =>
    (await verifyStore(tool, { checkpoint: String(fixture("checkpoint.json")) })).problems;
  expect((await planPruning(tool, { before })).pruned).toBeGreaterThan(0);
  expect((await eraseSubject(tool, { id: "u_1", all_tenants: true, dryRun: true })).erased).toBeGreaterThan(
    0,
  );
  expect((await tool.reader.meta()).format_version).toBe(1);

  const oldSystem = async () =>
    (await tool.query({ kind: "system" })).records
      .filter(({ v }) => v === 1)
      .map(({ action }) => action)
      .sort();
  await prune(tool, { before, filter: { kind: "system" } });
  expect(await oldSystem()).toEqual(["audit.erased"]);
  expect(await problems()).toEqual([]);
  await eraseSubject(tool, { id: "u_1", all_tenants: true });
  await prune(tool, { before, filter: { kind: "execution" } });
  expect(await actionsOf(tool, { kind: "execution" })).toEqual(["audit.anchor"]);
  expect(await problems()).toEqual([]);
  await prune(tool, { before });
  expect([await oldSystem(), await actionsOf(tool)]).toEqual([[], []]);
  expect(await problems()).toEqual([]);
});

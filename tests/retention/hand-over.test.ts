import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { execute, logMany, NEW_KEY } from "../evidence/trails.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { actionsOf, controlOf, expectIntact, ORDER, recordsOf } from "./stores.ts";

const keyFileOf = (path) => join(dirname(path), "secret.key");

async function generatedStore(options = {}) {
  const scratch = scratchService({ secretKey: undefined, ...options });
  await logMany(scratch.service, 3);
  await execute(scratch.service);
  return scratch;
}

test("a configured key takes over once, loses nothing, and needs the key file no more", async () => {
  const { service: old, path } = await generatedStore();
  await old.hold({ tenant_id: "acme", ...ORDER });
  const earlier = { checkpoint: await old.checkpoint(), publicKey: old.publicKey() };
  await old.close();
  const starts = [scratchService({ path }), scratchService({ path })];
  await Promise.all(starts.map(({ service }) => logMany(service, 2)));
  expect(starts.flatMap(({ warnings }) => warnings).join()).toMatch(/has taken over .* Delete secret.key/);
  await logMany(scratchService({ path }).service, 1);

  rmSync(keyFileOf(path));
  const { service, warnings } = scratchService({ path });
  expect(await recordsOf(service)).toHaveLength(8);
  const retirements = (await controlOf(service)).filter(({ action }) => action === "audit.key_retired");
  expect(retirements).toMatchObject([{ system: { generated: true } }]);
  const report = await service.verifyChainIntegrity(undefined, { checkpoint: earlier.checkpoint });
  expect(report.problems).toEqual([]);
  expect(report.notes.join()).toMatch(/generated key.*trail:default/s);
  await expect(service.eraseGDPRData({ id: "usr_a", tenant_id: "acme" })).rejects.toMatchObject({
    reason: "held",
  });
  expect((await service.eraseGDPRData("usr_a")).erased).toBe(8);
  await expectIntact(service);
  expect(warnings).toEqual([]);
});

test("what a process with the generated key records meanwhile is stored by its successor", async () => {
  const { service: old, path } = await generatedStore();
  const { service } = scratchService({ path });
  await service.flush();
  old.log({ action: "late" });
  await old.close({ timeoutMs: 300 });
  await expect.poll(() => actionsOf(service, { action: "late" }), { timeout: 20_000 }).toEqual(["late"]);
  await expectIntact(service);
});

test.each([
  ["a store that always had a configured key", () => scratchService()],
  [
    "one that was handed over",
    async () => {
      const { service, path } = await generatedStore();
      await service.close();
      return scratchService({ path });
    },
  ],
])("a key file that is put beside %s is never trusted", async (_name, start) => {
  const { service: first, path } = await start();
  await logMany(first, 2);
  const control = await controlOf(first);
  await first.close();
  const planted = await generatedStore();
  copyFileSync(keyFileOf(planted.path), keyFileOf(path));
  runSql(path, "DELETE FROM audit_state WHERE name LIKE 'key/%'");
  const forger = scratchService({ path, secretKey: undefined }).service;
  await forger.log({ action: "forged" });
  await execute(forger);
  await forger.close();
  runSql(path, "DELETE FROM audit_state WHERE name LIKE 'key/%'");

  const { service } = scratchService({ path });
  await service.flush();
  expect(await controlOf(service)).toEqual(control);
  expect((await service.verifyChainIntegrity()).problems).toContainEqual(
    expect.objectContaining({ reason: "unknown_key" }),
  );
});

test("a wrong key is still refused after the hand-over", async () => {
  const { service: old, path } = await generatedStore();
  await old.close();
  await scratchService({ path }).service.flush();
  const { service } = scratchService({ path, secretKey: NEW_KEY });
  await expect.poll(() => service.health().error?.reason).toBe("unknown_key");
});

test("a store that fails its check is not vouched for, and recording goes on", async () => {
  const { service: old, path } = await generatedStore();
  await old.close();
  runSql(path, "UPDATE audit_log SET content = '{}' WHERE seq = 3");
  const { service, warnings } = scratchService({ path });
  await service.log({ action: "after" });
  expect(warnings.join()).toMatch(/was not retired.*SEALTRAIL_PREVIOUS_KEYS/s);
  expect(await controlOf(service)).toEqual([]);
  const previousKeys = [readFileSync(keyFileOf(path), "utf8")];
  const owner = scratchService({ path, secretKey: SECRET_KEY, previousKeys }).service;
  expect((await owner.verifyChainIntegrity()).problems).toMatchObject([{ reason: "edited", seq: 3 }]);
});

test("a store without seals goes on under the configured key", async () => {
  const { service: old, path } = await generatedStore({ enableChainIntegrity: false });
  await old.close();
  const { service } = scratchService({ path, enableChainIntegrity: false });
  await logMany(service, 1);
  expect(await recordsOf(service)).toHaveLength(4);
});

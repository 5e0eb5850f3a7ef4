import type { Verification } from "@sealtrail/core";
import { takeCheckpoint, verifyStore } from "@sealtrail/core/internal";
import { assert } from "../assert.ts";
import { PAYOUT } from "./executions.ts";
import { type Cases, OTHER_KEY, SECRET_KEY } from "./fixture.ts";

function reasonsOf({ problems }: Verification): string[] {
  return [...new Set(problems.map(({ reason }) => reason))];
}

export const sealing: Cases = {
  async "verifies every record of every chain"(store) {
    const service = store.service();
    await service.execute(PAYOUT, () => service.log({ action: "inside" }));
    const { ok, checked, completeness_checked, chains } = await service.verifyChainIntegrity();
    assert.deepEqual(
      { ok, checked, completeness_checked, chains: chains.map(({ chain }) => chain) },
      {
        ok: true,
        checked: (await store.records()).length,
        completeness_checked: true,
        chains: ["execution:default", "trail:default"],
      },
    );
  },

  async "gives records that verify on their own, until one is edited"(store) {
    const service = store.service();
    service.log({ action: "paid", principal_id: "u1", details: { z: 1e21, 10: -0.5, a: { é: 100 } } });
    const { records } = await service.query();
    assert.equal((await service.verifyChainIntegrity(JSON.parse(JSON.stringify(records)))).ok, true);
    const edited = records.map((record) => ({ ...record, principal_id: "u2" }));
    assert.deepEqual(reasonsOf(await service.verifyChainIntegrity(edited)), ["edited"]);
  },

  async "never calls an empty store verified"(store) {
    await store.commit([]);
    assert.deepEqual(reasonsOf(await verifyStore(store.trail)), ["nothing_checked"]);
  },

  async "stays unsealed if it was created so"(store) {
    await store.service({ enableChainIntegrity: false }).log({ action: "first" });
    await store.service().log({ action: "second" });
    assert.deepEqual(
      (await store.trail.query()).records.map(({ hash }) => hash),
      [undefined, undefined],
    );
    assert.equal((await verifyStore(store.trail)).ok, false);
  },

  async "signs every chain's head, for the public key alone to check"(store) {
    const service = store.service();
    await store.service({ instance: "other" }).log({ action: "elsewhere" });
    await service.execute(PAYOUT, () => service.log({ action: "inside" }));
    const checkpoint = await service.checkpoint();
    assert.deepEqual(checkpoint.heads, (await takeCheckpoint(store.trail)).heads);
    assert.deepEqual(
      checkpoint.heads.map(({ chain }) => chain),
      ["execution:default", "trail:default", "trail:other"],
    );
    await service.log({ action: "later" });
    const auditor = store.openTrail(OTHER_KEY);
    const publicKey = service.publicKey();
    const { ok, chains } = await verifyStore(auditor, { checkpoint, publicKey });
    assert.equal(ok, true);
    assert.deepEqual(
      chains.map(({ vouched_through }) => vouched_through),
      checkpoint.heads.map(({ seq }) => seq),
    );
    const forged = { ...checkpoint, heads: checkpoint.heads.slice(1) };
    assert.deepEqual(reasonsOf(await verifyStore(auditor, { checkpoint: forged, publicKey })), [
      "bad_checkpoint",
    ]);
  },

  async "rotates the key while a process still runs with the old one"(store) {
    const old = store.service();
    await old.log({ action: "old" });
    const rotated = store.service({ secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] });
    for (const service of [rotated, old, rotated]) await service.log({ action: "during" });
    assert.deepEqual(reasonsOf(await rotated.verifyChainIntegrity()), []);
    assert.equal(new Set((await store.records()).map(({ key_id }) => key_id)).size, 2);
    assert.deepEqual(reasonsOf(await verifyStore(store.openTrail(OTHER_KEY))), ["unknown_key"]);
  },

  async "records no break for a job that has only the new key"(store) {
    const old = store.service();
    await old.log({ action: "old" });
    const rotated = store.service({ secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] });
    for (const service of [rotated, old]) await service.log({ action: "during" });
    await old.close();
    await store.service({ secretKey: OTHER_KEY }).log({ action: "job" });
    assert.deepEqual(reasonsOf(await rotated.verifyChainIntegrity()), []);
  },

  async "admits nobody under a wrong key"(store) {
    await store.write([{}]);
    const wrong = store.service({ secretKey: OTHER_KEY });
    await assert.rejects(
      wrong.execute(PAYOUT, () => assert.fail("dispatched")),
      { reason: "unavailable" },
    );
    assert.equal(wrong.health().error?.reason, "unknown_key");
    await wrong.close({ timeoutMs: 50 });
    const elsewhere = store.service({ secretKey: OTHER_KEY, instance: "new" });
    await assert.rejects(
      elsewhere.execute(PAYOUT, () => assert.fail("dispatched")),
      { reason: "unavailable" },
    );
    await elsewhere.close({ timeoutMs: 50 });
    assert.equal((await store.records()).length, 1);
  },
};

import { prune, takeCheckpoint, verifyStore } from "@sealtrail/core/internal";
import { assert } from "../assert.ts";
import { PAYOUT } from "./executions.ts";
import { actionsOf, type Cases, DAY_MS, times } from "./fixture.ts";

const daysAgo = (days: number): number => Date.now() - days * DAY_MS;

export const retention: Cases = {
  async "removes what has expired wherever it lies, and the rest verifies"(store) {
    await store.write([50, 40, 1, 45].map((days) => ({ action: `age.${days}`, at: daysAgo(days) })));
    const checkpoint = await takeCheckpoint(store.trail);
    const service = store.service({ retention: { maxAgeDays: 30 } });
    assert.equal((await service.applyRetentionPolicy()).pruned, 3);
    assert.deepEqual(actionsOf((await service.query()).records), ["age.1"]);
    assert.equal((await service.applyRetentionPolicy()).pruned, 0);
    assert.deepEqual((await verifyStore(store.trail, { checkpoint })).problems, []);
  },

  async "prunes a whole long chain under a writer that then goes on"(store) {
    await store.write(times(2100, () => ({ at: daysAgo(50) })));
    assert.equal((await prune(store.trail, { before: new Date(daysAgo(30)) })).pruned, 2100);
    await store.write([{ action: "next" }]);
    assert.deepEqual(actionsOf((await store.trail.query()).records), ["next"]);
    await store.assertVerifies();
  },

  async "leaves executions and other instances"(store) {
    for (const instance of ["a", "b"]) {
      const service = store.service({ instance });
      await service.execute(PAYOUT, () => service.log({ action: `of.${instance}` }));
    }
    await prune(store.trail, { before: new Date(daysAgo(-1)), instance: "a" });
    assert.deepEqual(actionsOf((await store.trail.query()).records), ["of.b"]);
    assert.equal((await store.trail.query({ kind: "execution" })).records.length, 4);
    await store.assertVerifies();
  },
};

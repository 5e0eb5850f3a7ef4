import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { scratchService } from "../support/scratch.ts";

test("an anchor that is answered late, with a crowd waiting, loses no record", async () => {
  const { service } = scratchService({ gate: { timeoutMs: 200 } });
  const execute = () =>
    service.execute({ operation_id: "op", access: "write", principal_ref: "u_1" }, () => {}).catch(() => {});
  await service.flush();
  await execute();

  const first = [service.log({ action: "first" }).then(), execute()];
  await nextTurn();
  const crowd = Array.from({ length: 14 }, execute);
  // The event loop stalls past the timeout, while the store commits the anchor.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await Promise.all(crowd);
  for (let n = 0; n < 20; n++) {
    service.log({ action: "later" });
    await nextTurn();
  }
  await Promise.all(first);
  expect((await service.query({ action: "later" })).records).toHaveLength(20);
});

import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuditService } from "sealtrail";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { collectingLogger, SECRET_KEY } from "../support/scratch.ts";

// The rule that workerd enforces, checked on Node. `npm run test:runtimes` runs the real one.
beforeEach(() => void vi.stubGlobal("navigator", { userAgent: "Cloudflare-Workers" }));
afterEach(() => void vi.unstubAllGlobals());

const serviceOn = (append) =>
  createAuditService({ sink: { append }, secretKey: SECRET_KEY, logger: collectingLogger() });

it("calls the sink only for a caller who waits until that call has ended", async () => {
  const callers = new AsyncLocalStorage();
  const stored = [];
  const outlived = [];
  let calls = 0;
  const service = serviceOn(async (records) => {
    await sleep(20);
    outlived.push(callers.getStore().hasLeft);
    if (++calls === 2) throw new Error("Down for a moment.");
    stored.push(...records);
  });
  const call = (index) =>
    callers.run({ hasLeft: false }, async () => {
      await sleep(index * 5);
      await service.log({ action: "job.ran" });
      callers.getStore().hasLeft = true;
    });

  await Promise.all(Array.from({ length: 40 }, (_, index) => call(index)));
  expect(outlived).not.toContain(true);
  expect(await service.verifyChainIntegrity(stored)).toMatchObject({ ok: true, checked: 40 });
  await service.close();
});

it("tells a waiting caller when the service closes", async () => {
  const service = serviceOn(() => new Promise(() => {}));
  const logged = service.log({ action: "job.ran" }).catch((error) => error);
  await service.close({ timeoutMs: 100 });
  expect(await logged).toMatchObject({ reason: "closed" });
});

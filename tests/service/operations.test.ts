import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createAuditService, memorySink } from "sealtrail";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { collectingLogger, scratchService } from "../support/scratch.ts";
import { fakeTimeouts, faultyService, logMany, numbersOf, range, refuse } from "../support/sinks.ts";
import { parseLines } from "../support/stored.ts";

describe("checkpoints", () => {
  function scheduled(onCheckpoint) {
    const logger = collectingLogger();
    const checkpoints = { onCheckpoint, everyMs: 1000 };
    return {
      service: createAuditService({ sink: memorySink(), logger, checkpoints }),
      warnings: logger.lines,
    };
  }

  test("are handed over on the schedule and at close, and then no more", async () => {
    const pass = fakeTimeouts();
    const seqs = [];
    const { service } = scheduled(({ heads }) => seqs.push(heads[0].seq));
    for (const _ of range(2)) {
      logMany(service, 2);
      await pass(1200);
    }
    logMany(service, 1);
    await service.close();
    await pass(3000);
    expect(seqs).toEqual([2, 4, 5]);
  });

  test("an empty trail and a receiver that throws are logged, and the schedule goes on", async () => {
    const pass = fakeTimeouts();
    const onCheckpoint = vi.fn().mockRejectedValueOnce(new TypeError("token=X-SECRET"));
    const { service, warnings } = scheduled(onCheckpoint);
    await pass(1200);
    logMany(service, 1);
    await pass(2200);
    expect(onCheckpoint).toHaveBeenCalledTimes(2);
    expect(warnings).toEqual([
      expect.stringContaining("no sealed record"),
      expect.stringMatching(/threw TypeError\.$/),
    ]);
  });

  test("the last one covers the end of the run, and the public key alone verifies it", async () => {
    const kept = [];
    const { service, path } = scratchService({
      checkpoints: { onCheckpoint: (checkpoint) => kept.push(checkpoint) },
    });
    logMany(service, 1);
    await service.close();
    expect(kept).toMatchObject([{ heads: [{ seq: 3 }] }]);
    const options = { checkpoint: kept[0], publicKey: service.publicKey() };
    const { chains } = await scratchService({ path }).service.verifyChainIntegrity(undefined, options);
    expect(chains).toMatchObject([{ vouched_through: 3 }]);
  });

  test("a receiver that hangs does not hold close, and a store that fails signs nothing", async () => {
    const onCheckpoint = vi.fn(() => new Promise(() => {}));
    const { service } = scheduled(onCheckpoint);
    await service.log({ action: "a" });
    expect(await service.close({ timeoutMs: 200 })).toEqual({ spooled: 0, lost: 0 });
    const failing = faultyService({ checkpoints: { onCheckpoint } });
    failing.faults.commit = refuse;
    await failing.service.close({ timeoutMs: 100 });
    expect(onCheckpoint).toHaveBeenCalledOnce();
  });
});

test("export, erasure and retention see the records that are still queued", async () => {
  const service = createAuditService({ sink: memorySink(), retention: { maxAgeDays: 1 } });
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() - 2 * 86_400_000);
  logMany(service, 2);
  clock.mockRestore();
  expect((await service.applyRetentionPolicy()).pruned).toBe(2);
  service.log({ action: "first", principal_id: "u_a" });
  expect(JSON.stringify(await service.exportGDPRData("u_a"))).toContain("first");
  service.log({ action: "second", principal_id: "u_a" });
  await service.eraseGDPRData("u_a");
  expect((await service.query()).records.map((record) => record.principal_id)).toEqual([
    undefined,
    undefined,
  ]);
});

test("without a retention option nothing is pruned", async () => {
  const service = createAuditService({ sink: memorySink() });
  logMany(service, 2);
  expect((await service.applyRetentionPolicy()).pruned).toBe(0);
  await expect(service.verifyChainIntegrity({ records: [] })).rejects.toThrow("expected an array");
});

test("close gives forwarders the last records, and stops them", async () => {
  let received = "";
  const server = createServer(async (request, response) => {
    received += await text(request);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { service } = scratchService();
  const options = { name: "siem", url: `http://127.0.0.1:${server.address().port}` };
  service.forward(options);
  logMany(service, 3);
  await service.close();
  expect(numbersOf(parseLines(received))).toEqual(range(3));
  expect(() => service.forward(options)).toThrow("closed");
});

test("a clock that steps back is logged and shown, and recording goes on", async () => {
  const logger = collectingLogger();
  const service = createAuditService({ sink: memorySink(), logger });
  const realNow = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() - 60_000);
  onTestFinished(() => clock.mockRestore());
  for (const action of ["a", "b"]) await service.log({ action });
  expect(service.health()).toMatchObject({
    ok: true,
    clock_stepped_back: { by_ms: expect.closeTo(60_000, -3) },
  });
  expect(logger.lines).toEqual([expect.stringContaining("clock")]);
});

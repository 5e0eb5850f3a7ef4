import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { scratchService } from "../support/scratch.ts";
import {
  fakeTimeouts,
  faultyService,
  gapsOf,
  heldCommits,
  logMany,
  loseAcknowledgement,
  numbersOf,
  range,
  refuse,
  sinkService,
  switchableSink,
  until,
} from "../support/sinks.ts";
import { problemsIn, readStore } from "../support/stored.ts";

describe("batching", () => {
  test("ignored records start to commit within 25 ms, together", async () => {
    const pass = fakeTimeouts();
    const sink = switchableSink();
    const { service } = sinkService(sink);
    logMany(service, 30);
    await pass(5);
    logMany(service, 30, 30);
    expect(sink.offers).toHaveLength(0);
    await pass(19);
    expect(sink.offers).toHaveLength(1);
    expect(numbersOf(sink.records)).toEqual(range(60));
  });

  test("an awaited record does not wait for others", async () => {
    fakeTimeouts();
    const sink = switchableSink();
    await sinkService(sink).service.log({ action: "a" });
    expect(sink.records).toHaveLength(1);
  });

  test("a burst is cut into batches by count and by size, and stays in order", async () => {
    const sink = switchableSink();
    const { service } = sinkService(sink);
    logMany(service, 2500);
    await service.flush();
    expect(sink.offers.map(({ records }) => records.length)).toEqual([1000, 1000, 500]);
    expect(numbersOf(sink.records)).toEqual(range(2500));
    const details = Array(14).fill("word ".repeat(400));
    for (const _ of range(100)) service.log({ action: "large", details });
    await service.flush();
    expect(sink.offers).toHaveLength(5);
    expect(await problemsIn(sink.records)).toEqual([]);
  });

  test("NUL or half an emoji in one record does not cost the batch", async () => {
    const { service } = scratchService();
    const odd = ["a\0b", "\ud83d", "tab\tand\nline"];
    for (const text of odd) service.log({ action: "odd", principal_id: text, details: { [text]: text } });
    logMany(service, 3);
    expect((await service.query()).records).toHaveLength(6);
    for (const text of odd) expect((await service.query({ principal_id: text })).records).toHaveLength(1);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
  });
});

describe("the bounded queue", () => {
  test("drops past maxRecords, counts that, and writes a gap once the sink is back", async () => {
    const sink = switchableSink("down");
    const { service, warnings } = sinkService(sink, { queue: { maxRecords: 10 } });
    const from = new Date().toISOString();
    logMany(service, 24);
    await expect(service.log({ action: "late" })).rejects.toMatchObject({
      code: "AUDIT_PLUGIN_SINK_WRITE_FAILED",
      reason: "queue_full",
    });
    await until(() => expect(service.health()).toMatchObject({ status: "failing", queued: 10, dropped: 15 }));
    sink.mode = "up";
    await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
    await service.flush();

    expect(numbersOf(sink.records)).toEqual(range(10));
    const [gap, ...others] = gapsOf(sink.records);
    expect([gap.reason, gap.dropped, others]).toEqual(["queue_full", 15, []]);
    expect(from <= gap.from && gap.from <= gap.to).toBe(true);
    expect(service.health()).toEqual({ ok: false, status: "dropping", queued: 0, spooled: 0, dropped: 15 });
    expect(warnings.filter((line) => line.includes("queue is full"))).toHaveLength(1);
    expect(await problemsIn(sink.records)).toEqual([]);
  });

  test("maxBytes bounds it too, and verification reports the gap as a fact", async () => {
    const { service } = scratchService({ queue: { maxBytes: 2000 }, spool: false });
    logMany(service, 100);
    const { queued, dropped } = service.health();
    expect([queued > 1, queued < 15, queued + dropped]).toEqual([true, true, 100]);
    await expect(service.flush()).rejects.toThrow(`${dropped} audit records were dropped`);
    expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true, gaps: [{ dropped }] });
  });

  test("an empty queue takes a record that is larger than maxBytes", async () => {
    const sink = switchableSink();
    await sinkService(sink, { queue: { maxBytes: 1 } }).service.log({ action: "a" });
    expect(sink.records).toHaveLength(1);
  });

  test("drops just before close are in the trail", async () => {
    const { service, path } = scratchService({ queue: { maxRecords: 3 }, spool: false });
    logMany(service, 5);
    expect(await service.close()).toEqual({ spooled: 0, lost: 0 });
    expect(gapsOf((await readStore(path)).records)).toMatchObject([{ dropped: 2 }]);
  });
});

describe("retries", () => {
  test("a sink that fails once is offered the very same records, even if it changed them", async () => {
    const offers = [];
    const append = async (records) => {
      offers.push(structuredClone(records));
      records[0].action = "changed";
      if (offers.length === 1) throw new Error("token=X-SECRET");
    };
    const { service, warnings } = sinkService({ append });
    await service.log({ action: "a" });
    expect(offers).toEqual([offers[0], offers[0]]);
    expect(warnings).toEqual([
      expect.stringContaining("append() failed (Error)"),
      expect.stringContaining("works again"),
    ]);
    expect(warnings.join()).not.toContain("X-SECRET");
  });

  test("a sink that throws synchronously, and not an error, is retried", async () => {
    let calls = 0;
    const append = () => {
      if (++calls === 1) throw null;
    };
    await sinkService({ append }).service.log({ action: "a" });
    expect(calls).toBe(2);
  });

  test("the wait between attempts grows to 2 s, whatever callers await", async () => {
    const pass = fakeTimeouts();
    const sink = switchableSink("down");
    const { service, warnings } = sinkService(sink);
    for (const _ of range(100)) {
      service.log({ action: "a" }).catch(() => {});
      await pass(100);
    }
    // With jitter there are 9 to 15 pauses, and each may be followed by a probe as well.
    expect(sink.offers.length).toBeGreaterThan(8);
    expect(sink.offers.length).toBeLessThan(33);
    expect(warnings).toHaveLength(1);
    sink.mode = "up";
    await pass(2100);
    expect(sink.records).toHaveLength(100);
  });

  test("a sink that never answers is aborted after 5 s, and writing resumes", async () => {
    const pass = fakeTimeouts();
    const sink = switchableSink("hung");
    const { service } = sinkService(sink, { queue: { maxRecords: 5 } });
    logMany(service, 7);
    const flushed = service.flush().catch((error) => error.reason);
    await pass(4900);
    expect(sink.offers.map(({ signal }) => signal.aborted)).toEqual([false]);
    sink.mode = "up";
    await pass(110);
    expect(sink.offers[0].signal.aborted).toBe(true);
    expect(service.health()).toMatchObject({ ok: false, error: { reason: "timeout" } });
    await pass(100);
    expect(await flushed).toBe("dropped");
    expect(numbersOf(sink.records)).toEqual(range(5));
    expect(gapsOf(sink.records)).toMatchObject([{ dropped: 2 }]);
  });

  test("the store commits and the acknowledgement is lost: each record is stored once", async () => {
    const { service, faults, path } = faultyService();
    let losses = 3;
    faults.commit = (batch, commit) => (losses-- > 0 ? loseAcknowledgement(batch, commit) : undefined);
    logMany(service, 1200);
    await service.close({ timeoutMs: 30_000 });
    const { records, verification } = await readStore(path);
    expect(losses).toBeLessThan(0);
    expect(numbersOf(records)).toEqual(range(1200));
    expect(verification).toMatchObject({ ok: true, checked: 1202, unstopped_runs: [] });
  });
});

describe("flush", () => {
  test("rejects after 8 s without progress, and the records are still stored later", async () => {
    const pass = fakeTimeouts();
    const sink = switchableSink("down");
    const { service } = sinkService(sink);
    const outcomes = [];
    service.log({ action: "a" }).catch((error) => outcomes.push(error.code));
    service.flush().catch((error) => outcomes.push(error.cause.code));
    await pass(7900);
    expect(outcomes).toEqual([]);
    await pass(200);
    expect(outcomes).toEqual(["AUDIT_PLUGIN_SINK_WRITE_FAILED", "ECONNREFUSED"]);
    sink.mode = "up";
    await pass(2100);
    expect(sink.records).toHaveLength(1);
  });

  test("waits for as long as a slow sink makes progress", async () => {
    const pass = fakeTimeouts();
    const { service } = sinkService({ append: () => new Promise((resolve) => setTimeout(resolve, 4000)) });
    logMany(service, 3500);
    const flushed = service.flush();
    await pass(16_500);
    await flushed;
    expect(service.health().queued).toBe(0);
  });
});

describe("close", () => {
  test("stores what is queued, ends the run, and gives the same answer twice", async () => {
    const { service, path } = scratchService();
    const receipt = service.log({ action: "a" });
    const [first, second] = await Promise.all([service.close(), service.close()]);
    expect(first).toEqual({ spooled: 0, lost: 0 });
    expect(second).toBe(first);
    await receipt;
    expect((await readStore(path)).records.map(({ action }) => action)).toEqual([
      "audit.started",
      "a",
      "audit.stopped",
    ]);
  });

  test.each(["down", "hung"])(
    "says by its deadline how many a sink that is %s did not take",
    async (mode) => {
      const sink = switchableSink(mode);
      const { service, warnings } = sinkService(sink);
      logMany(service, 3);
      const receipt = service.log({ action: "a" });
      const awaited = receipt.catch((error) => error.reason);
      const closed = service.close({ timeoutMs: 100 });
      expect(await Promise.race([closed, sleep(4000, "late", { ref: false })])).toEqual({
        spooled: 0,
        lost: 4,
      });
      expect(await awaited).toBe("closed");
      await expect(receipt).rejects.toMatchObject({ reason: "closed" });
      expect(warnings.at(-1)).toContain("4 could not be stored");
      expect(service.health()).toMatchObject({ ok: false, status: "closed", queued: 0, dropped: 4 });
      expect(sink.offers[0].signal.aborted).toBe(mode === "hung");
    },
  );

  test("does not count the trail's own records as lost", async () => {
    const { service, faults } = faultyService({ spool: false });
    faults.commit = refuse;
    logMany(service, 2);
    expect(await service.close({ timeoutMs: 100 })).toEqual({ spooled: 0, lost: 2 });
  });

  test("with no timeout, waits for as long as the sink makes progress", async () => {
    const pass = fakeTimeouts();
    const { service } = sinkService({ append: () => new Promise((resolve) => setTimeout(resolve, 4000)) });
    logMany(service, 3500);
    const closed = service.close();
    await pass(16_500);
    expect(await closed).toEqual({ spooled: 0, lost: 0 });
  });

  test("does not sit out a backoff", async () => {
    const pass = fakeTimeouts();
    const sink = switchableSink("down");
    const { service } = sinkService(sink);
    logMany(service, 1);
    await pass(4000);
    sink.mode = "up";
    expect(await service.close()).toEqual({ spooled: 0, lost: 0 });
  });

  test("afterwards everything refuses, and a late record is counted", async () => {
    const { service } = scratchService();
    await service.close();
    const calls = [
      service.log({ action: "a" }),
      service.query(),
      service.checkpoint(),
      service.verifyChainIntegrity(),
      service.executions.listIncomplete(),
      service.execute({ principal_ref: "u", operation_id: "o", access: "read" }, () => expect.unreachable()),
    ];
    for (const { reason } of await Promise.allSettled(calls))
      expect(reason).toMatchObject({ code: "AUDIT_PLUGIN_SERVICE_NOT_AVAILABLE", reason: "closed" });
    expect(service.health().dropped).toBe(1);
  });
});

test("health goes from starting to ok, failing and back", async () => {
  const { service, faults } = faultyService();
  const held = heldCommits();
  faults.commit = held;
  logMany(service, 2);
  const gate = { capacity: Infinity, used: 0 };
  expect(service.health()).toEqual({ ok: true, status: "starting", queued: 2, spooled: 0, dropped: 0, gate });
  held.release();
  await service.flush();
  expect(service.health()).toMatchObject({ ok: true, status: "ok", queued: 0 });
  faults.commit = () => {
    throw new Error("broken");
  };
  logMany(service, 1);
  await until(() =>
    expect(service.health()).toMatchObject({
      ok: false,
      status: "failing",
      error: { message: expect.stringContaining("broken") },
    }),
  );
  expect((await service.verifyChainIntegrity()).checked).toBe(3);
  faults.commit = undefined;
  await service.flush();
  expect(service.health()).toMatchObject({ status: "ok" });
});

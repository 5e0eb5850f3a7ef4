import { PassThrough, Writable } from "node:stream";
import { createAuditService, memorySink, streamSink } from "sealtrail";
import { describe, expect, test } from "vitest";
import {
  fakeTimeouts,
  logMany,
  numbersOf,
  range,
  sinkService,
  switchableSink,
  until,
} from "../support/sinks.ts";
import { parseLines, problemsIn } from "../support/stored.ts";

test("a memory sink is a full store that needs no key, records no runs and adds no listeners", async () => {
  const sink = memorySink();
  const listeners = process.listenerCount("SIGINT");
  const service = createAuditService({ sink });
  logMany(service, 3);
  await service.execute({ principal_ref: "u", operation_id: "o", access: "read" }, () => {});
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true, checked: 5 });
  expect(process.listenerCount("SIGINT")).toBe(listeners);
  await service.close();
  expect(sink.records.filter(({ kind }) => kind === "system")).toEqual([]);
  expect(numbersOf(sink.records)).toEqual(range(3));
});

describe("a stream sink", () => {
  test("that the app has wrapped hands its records to the wrapper, and writes the same lines", async () => {
    const stream = new PassThrough({ encoding: "utf8" });
    const inner = streamSink(stream);
    const seen = [];
    const append = (records, signal) => {
      seen.push(...records);
      return inner.append(records, signal);
    };
    const { service } = sinkService({ ...inner, append });
    logMany(service, 3);
    await service.close();
    expect(numbersOf(seen)).toEqual(range(3));
    expect(parseLines(stream.read())).toEqual(seen);
  });

  test("writes one escaped line a record to a Node stream, and leaves it open", async () => {
    const stream = new PassThrough({ encoding: "utf8" });
    const { service } = sinkService(streamSink(stream));
    const principal_id = "a\r\n\u001b[2J\u2028b";
    service.log({ action: "a", principal_id });
    logMany(service, 2);
    await service.close();
    const text = stream.read();
    expect(text.replaceAll("\n", "")).toMatch(/^[ -~]+$/);
    expect(parseLines(text).map((record) => record.principal_id)).toEqual([
      principal_id,
      undefined,
      undefined,
    ]);
    expect(await problemsIn(parseLines(text))).toEqual([]);
    expect(stream.writableEnded).toBe(false);
  });

  test("writes to a web stream", async () => {
    const chunks = [];
    const { service } = sinkService(
      streamSink(new WritableStream({ write: (chunk) => void chunks.push(chunk) })),
    );
    logMany(service, 3);
    await service.flush();
    expect(numbersOf(parseLines(Buffer.concat(chunks).toString()))).toEqual(range(3));
  });

  test.each([
    ["Node", () => new Writable({ write: (_chunk, _encoding, done) => done(new Error("EPIPE")) })],
    ["web", () => new WritableStream({ write: () => Promise.reject(new Error("EPIPE")) })],
  ])("a broken %s stream shows in health and at close, and ends nothing", async (_, open) => {
    const { service } = sinkService(streamSink(open()));
    logMany(service, 2);
    await until(() => expect(service.health().status).toBe("failing"));
    expect(await service.close({ timeoutMs: 100 })).toEqual({ spooled: 0, lost: 2 });
  });

  test("a stream that stalls past the timeout gets each record once", async () => {
    const pass = fakeTimeouts();
    let text = "";
    const stream = new Writable({
      write(chunk, _encoding, done) {
        setTimeout(done, text === "" ? 17_000 : 0);
        text += chunk;
      },
    });
    const { service } = sinkService(streamSink(stream));
    logMany(service, 3);
    await pass(12_000);
    logMany(service, 3, 3);
    await pass(6000);
    expect(numbersOf(parseLines(text))).toEqual(range(6));
  });

  test.each([undefined, "audit.log", { write() {} }])("refuses %j", (given) => {
    expect(() => streamSink(given)).toThrow("streamSink takes a writable stream");
  });
});

describe("a custom sink", () => {
  test("gets a chain for each run, which a checkpoint pins", async () => {
    const sink = switchableSink();
    await sinkService(sink).service.log({ action: "earlier" });
    const { service } = sinkService(sink);
    await expect(service.checkpoint()).rejects.toMatchObject({ reason: "nothing_sealed" });
    logMany(service, 3);
    const checkpoint = await service.checkpoint();
    const [earlier, ...own] = sink.records;
    expect(earlier.chain).not.toBe(own[0].chain);
    expect((await service.verifyChainIntegrity(own.toReversed(), { checkpoint })).ok).toBe(true);
    const publicKey = service.publicKey();
    const cut = await service.verifyChainIntegrity(own.slice(0, 2), { checkpoint, publicKey });
    expect(cut.problems).toMatchObject([{ reason: "cut_off" }]);
  });

  test("without chain integrity its records are only numbered", async () => {
    const sink = switchableSink();
    const { service } = sinkService(sink, { enableChainIntegrity: false });
    await service.log({ action: "a" });
    expect(sink.records[0].seq).toBe(1);
    expect(sink.records[0]).not.toHaveProperty("hash");
    expect((await service.verifyChainIntegrity(sink.records)).ok).toBe(false);
  });

  test("what needs a store says so", async () => {
    const { service } = sinkService(switchableSink());
    const calls = [
      service.query(),
      service.verifyChainIntegrity(),
      service.exportGDPRData("u"),
      service.eraseGDPRData("u"),
      service.applyRetentionPolicy(),
      service.executions.listIncomplete(),
      service.execute({ principal_ref: "u", operation_id: "o", access: "read" }, () => expect.unreachable()),
      (async () => service.forward({ name: "siem", url: "http://127.0.0.1:1" }))(),
    ];
    for (const { reason } of await Promise.allSettled(calls)) {
      expect(reason).toMatchObject({
        code: "AUDIT_PLUGIN_SERVICE_NOT_AVAILABLE",
        reason: "unsupported_sink",
      });
      expect(reason.message).toContain("Use sqliteSink or postgresSink");
    }
    expect((await service.executions.anchor({ anchor_kind: "early_refusal" })).decision).toBe("unavailable");
  });
});

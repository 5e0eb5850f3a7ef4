import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { streamSink } from "sealtrail";
import { describe, expect, test } from "vitest";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import {
  fakeTimeouts,
  gapsOf,
  logMany,
  numbersOf,
  range,
  sinkService,
  switchableSink,
  until,
} from "../support/sinks.ts";
import { problemsIn } from "../support/stored.ts";

const entriesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const filesIn = (folder) => entriesIn(join(folder, "spool")).filter((path) => statSync(path).isFile());
const runIn = (folder) => dirname(filesIn(folder)[0]);

/** Memory is spilled when half full, so this gives segments of ten records. */
const IN_TENS = { queue: { maxRecords: 20 } };

/** Leaves the records 0 to 39 in the segments 0-10, 10-20, 20-30 and 30-40. */
async function leaveSpool(options = {}, folder = scratchFolder()) {
  const { service } = sinkService(switchableSink("down"), { folder, ...IN_TENS, ...options });
  logMany(service, 40);
  await until(() => expect(service.health().status).toBe("failing"));
  expect((await service.close({ timeoutMs: 1 })).lost).toBe(0);
  return { folder, run: runIn(folder) };
}

async function replay(folder, options = {}) {
  const sink = switchableSink();
  const { service, warnings } = sinkService(sink, { folder, ...options });
  await service.close({ timeoutMs: 20_000 });
  const { records } = sink;
  return { records, numbers: numbersOf(records), gaps: gapsOf(records), warnings, health: service.health() };
}

describe("an outage", () => {
  test.each(["down", "hung"])(
    "of a sink that is %s is ridden out far past the memory bound",
    async (mode) => {
      const pass = fakeTimeouts();
      const folder = scratchFolder();
      const sink = switchableSink(mode);
      const { service } = sinkService(sink, { folder, ...IN_TENS });
      for (const round of range(5)) {
        logMany(service, 31, round * 31);
        await pass(1500);
      }
      expect(service.health()).toMatchObject({ status: "failing", queued: 0, spooled: 155, dropped: 0 });
      sink.mode = "up";
      await pass(5500);
      await service.flush();
      expect(numbersOf(sink.records)).toEqual(range(155));
      expect(await problemsIn(sink.records)).toEqual([]);
      expect(filesIn(folder)).toEqual([]);
      expect(service.health()).toMatchObject({ status: "ok", spooled: 0 });
    },
  );

  test("that follows another leaves no false gap", async () => {
    const folder = scratchFolder();
    const sink = switchableSink("down");
    const { service } = sinkService(sink, { folder, ...IN_TENS });
    logMany(service, 15);
    sink.mode = "up";
    await service.flush();
    sink.mode = "down";
    logMany(service, 15, 15);
    expect(await service.close({ timeoutMs: 30 })).toEqual({ spooled: 15, lost: 0 });
    const later = await replay(folder);
    expect(later).toMatchObject({ numbers: range(15, 15), gaps: [] });
    expect(await problemsIn([...sink.records, ...later.records])).toEqual([]);
  });

  test("that never happens touches no disk", async () => {
    const folder = join(scratchFolder(), "audit");
    const { service } = sinkService(switchableSink(), { folder });
    await service.log({ action: "a" });
    await service.close();
    expect(existsSync(folder)).toBe(false);
  });

  test("leaves files that are private and unreadable without the key", async () => {
    const { folder } = await leaveSpool();
    expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe("*\n");
    for (const path of entriesIn(folder)) expect(statSync(path).mode & 0o077).toBe(0);
    expect(filesIn(folder)).toHaveLength(5);
    for (const path of filesIn(folder))
      expect(readFileSync(path, "latin1")).not.toMatch(/job\.ran|details|since/);
  });
});

describe("a later service", () => {
  test("replays each run once, oldest first", async () => {
    const { folder } = await leaveSpool();
    const { service } = sinkService(switchableSink("down"), { folder });
    logMany(service, 5, 40);
    expect(await service.close({ timeoutMs: 30 })).toEqual({ spooled: 45, lost: 0 });
    const [first, second] = await Promise.all([replay(folder), replay(folder)]);
    expect([first.numbers, second.numbers]).toEqual([range(45), []]);
    expect(await problemsIn(first.records)).toEqual([]);
    expect(filesIn(folder)).toEqual([]);
  });

  test("offers the very records that a sink has seen, and none that it acknowledged", async () => {
    const { folder } = await leaveSpool();
    const seen = [];
    const append = (records) => (seen.push(records) < 3 ? Promise.resolve() : new Promise(() => {}));
    const { service } = sinkService({ append }, { folder });
    await until(() => expect(seen).toHaveLength(3));
    await service.close({ timeoutMs: 1 });
    const { records, numbers } = await replay(folder);
    expect(numbers).toEqual(range(20, 20));
    expect(records.slice(0, 10)).toEqual(seen[2]);
    expect(await problemsIn([...seen[0], ...seen[1], ...records])).toEqual([]);
  });

  test("leaves the event loop its turns while it replays", async () => {
    const { folder } = await leaveSpool();
    const order = [];
    const append = async () => {
      order.push("append");
      setImmediate(() => order.push("turn"));
    };
    await sinkService({ append }, { folder }).service.flush();
    expect(order.slice(0, 4)).toEqual(["append", "turn", "append", "turn"]);
  });

  test("of another instance or sink leaves the spool alone", async () => {
    const { folder } = await leaveSpool();
    expect((await replay(folder, { instance: "other" })).records).toEqual([]);
    const chunks = [];
    const append = async (records) => void chunks.push(records);
    for (const sink of [streamSink(new WritableStream({ write: append })), { append, spoolName: "billing" }])
      await sinkService(sink, { folder }).service.close();
    expect(chunks).toEqual([]);
    expect((await replay(folder)).numbers).toEqual(range(40));
  });

  test("takes nothing from an owner that lives, and picks it up once released", async () => {
    const pass = fakeTimeouts();
    const folder = scratchFolder();
    const owner = sinkService(switchableSink("down"), { folder }).service;
    logMany(owner, 3);
    await pass(100);
    const sink = switchableSink();
    sinkService(sink, { folder });
    await pass(5100);
    expect(sink.records).toEqual([]);
    await Promise.all([owner.close({ timeoutMs: 1 }), pass(5100)]);
    expect(numbersOf(sink.records)).toEqual(range(3));
  });

  test("takes over from another machine only after a minute's silence", async () => {
    const { folder, run } = await leaveSpool();
    const owned = run.replace(/released$/, "elsewhere-1");
    renameSync(run, owned);
    expect((await replay(folder)).records).toEqual([]);
    const longAgo = new Date(Date.now() - 61_000);
    utimesSync(owned, longAgo, longAgo);
    expect((await replay(folder)).numbers).toEqual(range(40));
  });

  test("that has its dead owner's process id, as in a restarted container, takes over at once", async () => {
    const folder = scratchFolder();
    logMany(sinkService(switchableSink("hung"), { folder, ...IN_TENS }).service, 11);
    await new Promise(setImmediate);
    expect((await replay(folder)).records).toEqual([]);
    const beforeThisProcess = new Date(Date.now() - process.uptime() * 1000 - 100);
    utimesSync(runIn(folder), beforeThisProcess, beforeThisProcess);
    expect((await replay(folder)).numbers).toEqual(range(10));
  });

  test("clears away a half-deleted run, and ignores files that are not the spool's", async () => {
    const { folder, run } = await leaveSpool();
    mkdirSync(`${run}.done`);
    writeFileSync(join(`${run}.done`, "0-1.seg"), "left over");
    writeFileSync(join(run, "40-50.seg.1234.tmp"), "half written");
    writeFileSync(join(dirname(run), ".DS_Store"), "");
    expect(await replay(folder)).toMatchObject({ numbers: range(40), gaps: [], warnings: [] });
    expect(filesIn(folder)).toEqual([join(dirname(run), ".DS_Store")]);
  });

  test("with a new key keeps the spool until it is given the old one", async () => {
    const { folder } = await leaveSpool();
    const secretKey = "the-next-key-that-is-long-enough-0002";
    const blind = await replay(folder, { secretKey });
    expect(blind).toMatchObject({ records: [], warnings: [expect.stringContaining("previousKeys")] });
    const keys = { secretKey, previousKeys: [SECRET_KEY] };
    const { records, numbers } = await replay(folder, keys);
    expect(numbers).toEqual(range(40));
    expect(await problemsIn(records, keys)).toEqual([]);
  });
});

describe("damage becomes a gap, and the rest arrives", () => {
  function flipByte(path) {
    const bytes = readFileSync(path);
    bytes[20] ^= 1;
    writeFileSync(path, bytes);
  }
  function swap(a, b) {
    renameSync(a, `${a}.x`);
    renameSync(b, a);
    renameSync(`${a}.x`, b);
  }
  const cases = {
    "a changed byte": [(at) => flipByte(at("10-20.seg")), [1], [10]],
    "an emptied part": [(at) => truncateSync(at("10-20.seg")), [1], [10]],
    "a missing first part": [(at) => rmSync(at("0-10.seg")), [0], [10]],
    "a missing middle part": [(at) => rmSync(at("20-30.seg")), [2], [10]],
    "a missing last part": [(at) => rmSync(at("30-40.seg")), [3], [10]],
    "every part missing": [
      (at) => range(4).map((n) => rmSync(at(`${n * 10}-${n * 10 + 10}.seg`))),
      range(4),
      [40],
    ],
    "two parts swapped": [(at) => swap(at("10-20.seg"), at("20-30.seg")), [1, 2], [10, 10]],
    "a part renamed to cover others": [(at) => renameSync(at("10-20.seg"), at("10-9999.seg")), [1], [10]],
    "a stray copy of a part": [(at) => copyFileSync(at("10-20.seg"), at("5-35.seg")), [], []],
    "a part of another run": [
      async (at) => copyFileSync(join((await leaveSpool()).run, "10-20.seg"), at("10-20.seg")),
      [1],
      [10],
    ],
    "a changed manifest": [(at) => flipByte(at("manifest")), [], [undefined]],
    "a missing manifest": [(at) => rmSync(at("manifest")), [], [undefined]],
    "a missing manifest and part": [
      (at) => ["manifest", "10-20.seg"].map((name) => rmSync(at(name))),
      [1],
      [undefined, 10],
    ],
    "an emptied folder": [(at) => readdirSync(at("")).map((name) => rmSync(at(name))), range(4), [undefined]],
  };

  test.each(Object.keys(cases))("%s", async (name) => {
    const [damage, lostTens, dropped] = cases[name];
    const { folder, run } = await leaveSpool();
    await damage((file) => join(run, file));
    const { records, numbers, gaps, health, warnings } = await replay(folder);
    expect(numbers).toEqual(range(40).filter((n) => !lostTens.includes(Math.floor(n / 10))));
    expect(gaps.map((gap) => [gap.reason, gap.dropped])).toEqual(
      dropped.map((count) => ["spool_damaged", count]),
    );
    expect(health.dropped).toBe(dropped.reduce((sum, count = 0) => sum + count, 0));
    expect(warnings.some((line) => line.includes("damaged or missing"))).toBe(dropped.length > 0);
    expect(await problemsIn(records)).toEqual([]);
    expect(filesIn(folder)).toEqual([]);
  });

  test("the whole spool deleted under its owner", async () => {
    const folder = scratchFolder();
    const sink = switchableSink();
    const { service } = sinkService(sink, { folder, ...IN_TENS });
    logMany(service, 35);
    rmSync(join(folder, "spool"), { recursive: true });
    await service.flush();
    expect(numbersOf(sink.records)).toEqual([...range(10), ...range(5, 30)]);
    expect(gapsOf(sink.records)).toMatchObject([{ dropped: 10 }, { dropped: 10 }]);
    expect(await problemsIn(sink.records)).toEqual([]);
  });
});

describe("bounds", () => {
  const SMALL = { ...IN_TENS, spool: { maxBytes: 5000 } };
  const sumOf = (gaps) => gaps.reduce((sum, { dropped }) => sum + dropped, 0);

  test("a full spool leaves memory as the bound, and the overflow becomes a gap", async () => {
    const sink = switchableSink();
    const { service, warnings } = sinkService(sink, { folder: scratchFolder(), ...SMALL });
    logMany(service, 100);
    expect(service.health()).toMatchObject({ spooled: 20, queued: 20, dropped: 60 });
    expect(warnings[0]).toContain("spool.maxBytes");
    await service.flush();
    expect(numbersOf(sink.records)).toEqual(range(40));
    expect(gapsOf(sink.records)).toMatchObject([{ reason: "queue_full", dropped: 60 }]);
  });

  test("room that a replay frees is used at once", async () => {
    const sink = switchableSink();
    const append = (records) => (sink.records.length < 10 ? sink.append(records) : new Promise(() => {}));
    const { service } = sinkService({ append }, { folder: scratchFolder(), ...SMALL });
    logMany(service, 30);
    logMany(service, 1);
    await until(() => expect(service.health().spooled).toBe(10));
    logMany(service, 1);
    expect(service.health().spooled).toBeGreaterThan(10);
  });

  test("restarts during an outage do not grow a full spool by more than their gap records", async () => {
    const folder = scratchFolder();
    const lost = [];
    for (const round of range(3)) {
      const { service } = sinkService(switchableSink("down"), { folder, ...SMALL });
      logMany(service, 50, round * 50);
      lost.push((await service.close({ timeoutMs: 1 })).lost);
    }
    expect(lost).toEqual([20, 20, 20]);
    const { records, numbers, gaps } = await replay(folder);
    expect(numbers).toEqual(range(20));
    expect(sumOf(gaps)).toBe(130);
    expect(sumOf(gaps.filter(({ reason }) => reason === "spool_full"))).toBe(60);
    expect(await problemsIn(records)).toEqual([]);
  });

  test("with no writable disk the memory queue is the bound, and the log says what to set", async () => {
    const file = join(scratchFolder(), "a-file");
    writeFileSync(file, "");
    const sink = switchableSink();
    const { service, warnings } = sinkService(sink, { folder: join(file, "audit"), ...IN_TENS });
    logMany(service, 30);
    await service.flush();
    expect(numbersOf(sink.records)).toEqual(range(20));
    expect(gapsOf(sink.records)).toMatchObject([{ dropped: 10 }]);
    expect(warnings.filter((line) => line.includes("SEALTRAIL_DIR"))).toHaveLength(1);
    sink.mode = "down";
    logMany(service, 2);
    expect(await service.close({ timeoutMs: 30 })).toEqual({ spooled: 0, lost: 2 });
  });
});

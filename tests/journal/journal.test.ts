import {
  appendFileSync,
  copyFileSync,
  cpSync,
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

const NAMED = { spoolName: "own" };
const ownSink = (mode) => Object.assign(switchableSink(mode), NAMED);
const entriesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const filesIn = (folder) => entriesIn(join(folder, "journal")).filter((path) => statSync(path).isFile());
const runIn = (folder) => dirname(filesIn(folder)[0]);

/** A batch is no larger than the queue, so this gives files of ten records. */
const IN_TENS = { queue: { maxRecords: 10 } };

/** Leaves the records 0 to 39 in the files 0, 10, 20 and 30. */
async function leaveJournal(options = {}, folder = scratchFolder()) {
  const { service } = sinkService(ownSink("down"), { folder, ...IN_TENS, ...options });
  logMany(service, 40);
  await until(() => expect(service.health().status).toBe("failing"));
  expect((await service.close({ timeoutMs: 1 })).lost).toBe(0);
  return { folder, run: runIn(folder) };
}

async function replay(folder, options = {}) {
  const sink = ownSink();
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
      const sink = ownSink(mode);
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
      expect(filesIn(folder)).toEqual([join(runIn(folder), "manifest")]);
      expect(service.health()).toMatchObject({ status: "ok", spooled: 0 });
    },
  );

  test("that follows another leaves no false gap", async () => {
    const folder = scratchFolder();
    const sink = ownSink("down");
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

  test("that never happens leaves no file behind", async () => {
    const folder = scratchFolder();
    const { service } = sinkService(ownSink(), { folder });
    await service.log({ action: "a" });
    await service.close();
    expect(filesIn(folder)).toEqual([]);
  });

  test("leaves files that are private and unreadable without the key", async () => {
    const { folder } = await leaveJournal();
    expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe("*\n");
    for (const path of entriesIn(folder)) expect(statSync(path).mode & 0o077).toBe(0);
    expect(filesIn(folder)).toHaveLength(5);
    for (const path of filesIn(folder))
      expect(readFileSync(path, "latin1")).not.toMatch(/job\.ran|details|instance/);
  });
});

describe("a later service", () => {
  test("replays each run once, oldest first", async () => {
    const { folder } = await leaveJournal();
    const { service } = sinkService(ownSink("down"), { folder });
    logMany(service, 5, 40);
    expect(await service.close({ timeoutMs: 30 })).toEqual({ spooled: 45, lost: 0 });
    const [first, second] = await Promise.all([replay(folder), replay(folder)]);
    expect([first.numbers, second.numbers]).toEqual([range(45), []]);
    expect(await problemsIn(first.records)).toEqual([]);
    expect(filesIn(folder)).toEqual([]);
  });

  test("offers the very records that a sink has seen, and none that it acknowledged", async () => {
    const { folder } = await leaveJournal();
    const seen = [];
    const append = (records) => (seen.push(records) < 3 ? Promise.resolve() : new Promise(() => {}));
    const { service } = sinkService({ append, ...NAMED }, { folder });
    await until(() => expect(seen).toHaveLength(3));
    await service.close({ timeoutMs: 1 });
    const { records, numbers } = await replay(folder);
    expect(numbers).toEqual(range(20, 20));
    expect(records.slice(0, 10)).toEqual(seen[2]);
    expect(await problemsIn([...seen[0], ...seen[1], ...records])).toEqual([]);
  });

  test("leaves the event loop its turns while it replays", async () => {
    const { folder } = await leaveJournal();
    const order = [];
    const append = async () => {
      order.push("append");
      setImmediate(() => order.push("turn"));
    };
    await sinkService({ append, ...NAMED }, { folder }).service.flush();
    expect(order.slice(0, 4)).toEqual(["append", "turn", "append", "turn"]);
  });

  test("takes nothing from an owner that lives, and picks it up once released", async () => {
    const pass = fakeTimeouts();
    const folder = scratchFolder();
    const owner = sinkService(ownSink("down"), { folder }).service;
    logMany(owner, 3);
    await pass(100);
    const sink = ownSink();
    sinkService(sink, { folder });
    await pass(5100);
    expect(sink.records).toEqual([]);
    await Promise.all([owner.close({ timeoutMs: 1 }), pass(5100)]);
    expect(numbersOf(sink.records)).toEqual(range(3));
  });

  test("takes over from another machine only after a minute's silence", async () => {
    const { folder, run } = await leaveJournal();
    const owned = run.replace(/released$/, "elsewhere-1");
    renameSync(run, owned);
    expect((await replay(folder)).records).toEqual([]);
    const longAgo = new Date(Date.now() - 61_000);
    utimesSync(owned, longAgo, longAgo);
    expect((await replay(folder)).numbers).toEqual(range(40));
  });

  test("that has its dead owner's process id, as in a restarted container, takes over at once", async () => {
    const folder = scratchFolder();
    logMany(sinkService(ownSink("hung"), { folder, ...IN_TENS }).service, 11);
    await new Promise(setImmediate);
    expect((await replay(folder)).records).toEqual([]);
    const beforeThisProcess = new Date(Date.now() - process.uptime() * 1000 - 100);
    utimesSync(runIn(folder), beforeThisProcess, beforeThisProcess);
    expect((await replay(folder)).numbers).toEqual(range(11));
  });

  test("ignores files that are not the journal's", async () => {
    const { folder, run } = await leaveJournal();
    writeFileSync(join(run, "40.log.1234.tmp"), "half written");
    writeFileSync(join(dirname(run), ".DS_Store"), "");
    expect(await replay(folder)).toMatchObject({ numbers: range(40), gaps: [], warnings: [] });
    expect(filesIn(folder)).toEqual([join(dirname(run), ".DS_Store")]);
  });

  test("with a new key keeps the journal until it is given the old one", async () => {
    const { folder } = await leaveJournal();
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
    "a changed byte": [(at) => flipByte(at("10.log")), [1], [10]],
    "an emptied file": [(at) => truncateSync(at("10.log")), [1], [10]],
    "a torn end": [(at) => truncateSync(at("30.log"), 200), [3], [10]],
    "zeros after the end": [(at) => appendFileSync(at("30.log"), Buffer.alloc(300)), [], [undefined]],
    "a missing first file": [(at) => rmSync(at("0.log")), [0], [10]],
    "a missing middle file": [(at) => rmSync(at("20.log")), [2], [10]],
    "a missing last file": [(at) => rmSync(at("30.log")), [3], [10]],
    "every file missing": [(at) => range(4).map((n) => rmSync(at(`${n * 10}.log`))), range(4), [40]],
    "two files swapped": [(at) => swap(at("10.log"), at("20.log")), [1, 2], [10, 10]],
    "a file of another journal": [
      async (at) => copyFileSync(join((await leaveJournal()).run, "10.log"), at("10.log")),
      [1],
      [10],
    ],
    "a changed manifest": [(at) => flipByte(at("manifest")), [], [undefined]],
    "a missing manifest": [(at) => rmSync(at("manifest")), [], [undefined]],
    "a missing manifest and file": [
      (at) => ["manifest", "20.log"].map((name) => rmSync(at(name))),
      [2],
      [10, undefined],
    ],
  };

  test.each(Object.keys(cases))("%s", async (name) => {
    const [damage, lostTens, dropped] = cases[name];
    const { folder, run } = await leaveJournal();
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

  test("a damaged write costs only the records of its own turn", async () => {
    const folder = scratchFolder();
    const { service } = sinkService(ownSink("hung"), { folder });
    service.log({ action: "first", details: { n: -1 } }).catch(() => {});
    for (const turn of range(4)) {
      await new Promise(setImmediate);
      if (turn < 3) logMany(service, 2, turn * 2);
    }
    await service.close({ timeoutMs: 1 });
    const path = join(runIn(folder), "1.log");
    const bytes = readFileSync(path);
    writeFileSync(
      path,
      Buffer.concat([bytes.subarray(0, bytes.length / 2), bytes.subarray(bytes.length / 2 + 9)]),
    );
    expect(await replay(folder)).toMatchObject({ numbers: [-1, 0, 1, 4, 5], gaps: [{ dropped: 2 }] });
  });

  test("the journal is deleted under its owner: what was only there rejects, and journaling goes on", async () => {
    const folder = scratchFolder();
    const sink = ownSink();
    const { service } = sinkService(sink, { folder, ...IN_TENS });
    const logged = range(55).map((n) => service.log({ action: "job.ran", details: { n } }));
    rmSync(join(folder, "journal"), { recursive: true });
    const outcomes = await Promise.allSettled(logged);
    expect(range(55).filter((n) => outcomes[n].status === "rejected")).toEqual(range(10, 40));
    expect(outcomes[40].reason).toMatchObject({ reason: "spool_damaged" });
    await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
    expect(numbersOf(sink.records)).toEqual([...range(40), ...range(5, 50)]);
    expect(gapsOf(sink.records)).toMatchObject([{ dropped: 10 }]);
    expect(await problemsIn(sink.records)).toEqual([]);
    sink.mode = "down";
    logMany(service, 2);
    expect(await service.close({ timeoutMs: 1 })).toEqual({ spooled: 2, lost: 0 });
  });
});

test("a spool that 0.1.0 left is replayed", async () => {
  const folder = scratchFolder();
  cpSync(new URL("left-by-0.1.0", import.meta.url), folder, { recursive: true });
  const sink = switchableSink();
  const { service } = sinkService(sink, { folder });
  await service.flush();
  expect([numbersOf(sink.records), gapsOf(sink.records)]).toEqual([range(25), []]);
  expect(await problemsIn(sink.records)).toEqual([]);
  // The other spool there is a store's.
  expect(service.health().unclaimed).toBe(27);
});

describe("bounds", () => {
  const SMALL = { ...IN_TENS, spool: { maxBytes: 5000 } };
  const sumOf = (gaps) => gaps.reduce((sum, { dropped }) => sum + dropped, 0);

  test("a full journal leaves memory as the bound, and the overflow becomes a gap", async () => {
    const sink = ownSink();
    const { service, warnings } = sinkService(sink, { folder: scratchFolder(), ...SMALL });
    logMany(service, 100);
    expect(service.health()).toMatchObject({ spooled: 20, queued: 10, dropped: 70 });
    expect(warnings[0]).toContain("spool.maxBytes");
    await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
    expect(numbersOf(sink.records)).toEqual(range(30));
    expect(gapsOf(sink.records)).toMatchObject([{ reason: "queue_full", dropped: 70 }]);
  });

  test("room that a commit frees is used at once", async () => {
    const sink = ownSink();
    const append = (records) => (sink.records.length < 10 ? sink.append(records) : new Promise(() => {}));
    const { service } = sinkService({ append }, { folder: scratchFolder(), ...SMALL });
    logMany(service, 30);
    expect(service.health().queued).toBe(10);
    await until(() => expect(service.health()).toMatchObject({ queued: 0, spooled: 20 }));
  });

  test("restarts during an outage do not grow a full journal, and count what they lose", async () => {
    const folder = scratchFolder();
    const lost = [];
    for (const round of range(3)) {
      const { service } = sinkService(ownSink("down"), { folder, ...SMALL });
      logMany(service, 50, round * 50);
      lost.push((await service.close({ timeoutMs: 1 })).lost);
    }
    expect(lost).toEqual([10, 10, 10]);
    const { records, numbers, gaps } = await replay(folder);
    expect(numbers).toEqual(range(20));
    expect(sumOf(gaps)).toBe(130);
    expect(await problemsIn(records)).toEqual([]);
  });

  test("with no writable disk the memory queue is the bound, and the log says what to set", async () => {
    const file = join(scratchFolder(), "a-file");
    writeFileSync(file, "");
    const sink = ownSink();
    const { service, warnings } = sinkService(sink, { folder: join(file, "audit"), ...IN_TENS });
    logMany(service, 30);
    await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
    expect(numbersOf(sink.records)).toEqual(range(10));
    expect(gapsOf(sink.records)).toMatchObject([{ dropped: 20 }]);
    expect(warnings.filter((line) => line.includes("SEALTRAIL_DIR"))).toHaveLength(1);
    sink.mode = "down";
    logMany(service, 2);
    expect(await service.close({ timeoutMs: 30 })).toEqual({ spooled: 0, lost: 2 });
  });
});

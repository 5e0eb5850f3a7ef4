// The endings that process-end.test.ts shows in real processes, with the faults that only a wrapper can add.
import { closeSync, createWriteStream, openSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { streamSink } from "sealtrail";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import {
  fakeTimeouts,
  faultyService,
  logMany,
  numbersOf,
  range,
  refuse,
  sinkService,
  switchableSink,
  until,
} from "../support/sinks.ts";
import { parseLines, problemsIn, readStore } from "../support/stored.ts";

const EVENTS = ["exit", "beforeExit", "SIGTERM", "SIGINT"];
const runnersOwn = new Set(EVENTS.flatMap((event) => process.listeners(event)));
const listenersFor = (event) => process.listeners(event).filter((listener) => !runnersOwn.has(listener));

function announce(event) {
  for (const listener of listenersFor(event)) listener(event);
}

test("services share one set of listeners, and the last to close removes it", async () => {
  const [first, second] = range(2).map(() => sinkService(switchableSink()).service);
  await first.close();
  expect(EVENTS.map((event) => listenersFor(event).length)).toEqual([1, 1, 1, 1]);
  await second.close();
  expect(EVENTS.flatMap(listenersFor)).toEqual([]);
});

test("at exit, a final observation that was still being retried is stored", async () => {
  const { service, faults, path } = faultyService({ gate: { timeoutMs: 1000 } });
  await service.flush();
  const { audit_status } = await service.execute(
    { principal_ref: "u", operation_id: "o", access: "read" },
    () => {
      faults.commit = refuse;
    },
  );
  announce("exit");
  logMany(service, 1);
  const { records, incomplete } = await readStore(path);
  expect([audit_status, incomplete, numbersOf(records)]).toEqual(["incomplete", [], [0]]);
});

test("at exit, a store that was deleted is made anew", async () => {
  const { service, path } = scratchService();
  await service.flush();
  rmSync(dirname(path), { recursive: true });
  logMany(service, 3);
  announce("exit");
  expect(numbersOf((await readStore(path)).records)).toEqual(range(3));
});

test("at exit, a file stream is written to at once, or its loss is counted", async () => {
  const path = join(scratchFolder(), "out");
  const [writable, readOnly] = [openSync(path, "a"), openSync(path, "r")];
  onTestFinished(() => [writable, readOnly].forEach(closeSync));
  const [good, bad] = [writable, readOnly].map(
    (fd) => sinkService(streamSink(createWriteStream("", { fd }))).service,
  );
  logMany(good, 3);
  logMany(bad, 2);
  announce("exit");
  expect(numbersOf(parseLines(readFileSync(path, "utf8")))).toEqual(range(3));
  expect([good.health().dropped, bad.health().dropped]).toEqual([0, 2]);
});

test("at exit, an appendSync that throws loses nothing, and later records do not overtake", async () => {
  const appendSync = vi.fn(() => {
    throw new Error("broken");
  });
  const folder = scratchFolder();
  const { service } = sinkService({ ...switchableSink("hung"), appendSync, spoolName: "own" }, { folder });
  logMany(service, 3);
  announce("exit");
  logMany(service, 1, 3);
  expect(appendSync).toHaveBeenCalledOnce();
  const sink = { ...switchableSink(), spoolName: "own" };
  await sinkService(sink, { folder }).service.flush();
  expect(numbersOf(sink.records)).toEqual(range(4));
  expect(sink.records.slice(0, 3)).toEqual(appendSync.mock.calls[0][0]);
  expect(await problemsIn(sink.records)).toEqual([]);
});

test("when the loop runs dry, a sink in backoff gets one last try", async () => {
  const pass = fakeTimeouts();
  const sink = switchableSink("down");
  logMany(sinkService(sink).service, 1);
  await pass(3500);
  sink.mode = "up";
  announce("beforeExit");
  await pass(1);
  expect(sink.records).toHaveLength(1);
});

test("a signal that the app handles only flushes, and one that it does not is raised again", async () => {
  fakeTimeouts();
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());
  const sink = switchableSink();
  const { service } = sinkService(sink);
  const handler = () => process.off("SIGINT", handler);
  process.on("SIGINT", handler);
  logMany(service, 1);
  announce("SIGINT");
  await new Promise(setImmediate);
  await until(() => expect(sink.records).toHaveLength(1));
  expect([kill.mock.calls, service.health().status]).toEqual([[], "ok"]);
  announce("SIGINT");
  expect([kill.mock.calls, service.health().status]).toEqual([[[process.pid, "SIGINT"]], "closed"]);
});

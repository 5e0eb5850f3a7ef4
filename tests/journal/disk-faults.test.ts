import fs, { readdirSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { beforeEach, expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { gapsOf, logMany, numbersOf, range, sinkService, switchableSink, until } from "../support/sinks.ts";

// A test cannot fill a disk or use up the descriptors, so these two calls fail when told to.
const faults = { write: undefined, read: undefined };
const { writevSync, readFileSync } = fs;
Object.assign(fs, {
  writevSync(descriptor, buffers, position) {
    // A frame is a header and a body, and a full disk may take only the first.
    const isTorn = faults.write && buffers.length > 1;
    return writevSync(descriptor, isTorn ? buffers.slice(0, 1) : buffers, position);
  },
  readFileSync(path, ...rest) {
    if (faults.read?.test(path)) throw Object.assign(new Error("EMFILE"), { code: "EMFILE" });
    return readFileSync(path, ...rest);
  },
});
syncBuiltinESMExports();
beforeEach(() => void Object.assign(faults, { write: undefined, read: undefined }));

const open = (sink, folder = scratchFolder()) =>
  sinkService(Object.assign(sink, { spoolName: "own" }), { folder, queue: { maxRecords: 10 } });

test("a write that fails half way loses nothing, and leaves nothing behind", async () => {
  const [sink, folder] = [switchableSink(), scratchFolder()];
  const { service, warnings } = open(sink, folder);
  faults.write = true;
  logMany(service, 8);
  expect(await service.close()).toEqual({ spooled: 0, lost: 0 });
  expect(numbersOf(sink.records)).toEqual(range(8));
  expect(readdirSync(folder, { recursive: true }).filter((name) => /manifest|\.log/.test(name))).toEqual([]);
  expect(warnings[0]).toContain("ENOSPC");
});

test("what a full disk costs is sealed as a gap by the next process", async () => {
  const folder = scratchFolder();
  const { service } = open(switchableSink("hung"), folder);
  logMany(service, 5);
  await new Promise(setImmediate);
  faults.write = true;
  logMany(service, 30, 5);
  expect(await service.close({ timeoutMs: 1 })).toEqual({ spooled: 5, lost: 10 });
  faults.write = false;
  const sink = switchableSink();
  await open(sink, folder).service.flush();
  expect(numbersOf(sink.records)).toEqual(range(5));
  expect(gapsOf(sink.records)).toMatchObject([{ reason: "spool_full", dropped: 30 }]);
});

test("a file that cannot be opened for now is retried, not given up", async () => {
  const sink = switchableSink();
  const { service } = open(sink);
  logMany(service, 65);
  faults.read = /\.log/;
  await until(() => expect(service.health().error?.message).toContain("EMFILE"));
  faults.read = undefined;
  await service.flush();
  expect([numbersOf(sink.records), gapsOf(sink.records)]).toEqual([range(65), []]);
});

import { readdirSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { gapsOf, logMany, numbersOf, range, sinkService, switchableSink, until } from "../support/sinks.ts";

// A test cannot fill a disk or use up the descriptors, so these two calls fail when told to.
const faults = vi.hoisted(() => ({ write: undefined, read: undefined }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const failing =
    (name, code, real) =>
    (path, ...rest) => {
      if (faults[name]?.test(path)) throw Object.assign(new Error(code), { code });
      return real(path, ...rest);
    };
  return {
    ...fs,
    writeFileSync: failing("write", "ENOSPC", fs.writeFileSync),
    readFileSync: failing("read", "EMFILE", fs.readFileSync),
  };
});
beforeEach(() => void Object.assign(faults, { write: undefined, read: undefined }));

function spooling(sink) {
  const folder = scratchFolder();
  const filesLeft = () =>
    readdirSync(folder, { recursive: true }).filter((name) => /manifest|\.seg/.test(name));
  return { ...sinkService(sink, { folder, queue: { maxRecords: 20 } }), filesLeft };
}

test("a first write that fails leaves nothing for a later process to miss", async () => {
  const sink = switchableSink();
  const { service, filesLeft, warnings } = spooling(sink);
  faults.write = /\.seg/;
  logMany(service, 15);
  await service.flush();
  expect([numbersOf(sink.records), filesLeft()]).toEqual([range(15), []]);
  expect(warnings[0]).toContain("ENOSPC");
});

test("a spool that filled the disk is replayed and freed", async () => {
  const sink = switchableSink();
  const { service, filesLeft } = spooling(sink);
  logMany(service, 35);
  faults.write = /spool/;
  await service.flush();
  expect([numbersOf(sink.records), filesLeft()]).toEqual([range(35), []]);
});

test("a part that cannot be opened for now is retried, not given up", async () => {
  const sink = switchableSink();
  const { service } = spooling(sink);
  logMany(service, 35);
  faults.read = /\.seg/;
  await until(() => expect(service.health().error?.message).toContain("EMFILE"));
  faults.read = undefined;
  await service.flush();
  expect([numbersOf(sink.records), gapsOf(sink.records)]).toEqual([range(35), []]);
});

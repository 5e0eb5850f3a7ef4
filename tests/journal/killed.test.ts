import { beforeAll, expect, test } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import { gapsOf, numbersOf, range, sinkService, switchableSink } from "../support/sinks.ts";
import { problemsIn } from "../support/stored.ts";

// Its sink prints what it is offered, acknowledges the first batches, and then hangs.
const PROGRAM = `
import { createAuditService } from "sealtrail";
let { acknowledged, count, spool } = JSON.parse(process.argv[2]);
const append = (records) => {
  console.log(JSON.stringify(records));
  return acknowledged-- > 0 ? Promise.resolve() : new Promise(() => {});
};
const service = createAuditService({ sink: { append, spoolName: "own" }, queue: { maxRecords: 10 }, spool });
for (let n = 0; n < count; n++) service.log({ action: "job.ran", details: { n } });
setInterval(() => {}, 1000);
`;

let program: string;
beforeAll(async () => {
  program = await buildProgram(PROGRAM);
});

async function killAndReplay(plan) {
  const folder = scratchFolder();
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const { child, nextLine, ended } = startProgram(program, { args: [JSON.stringify(plan)], env });
  const offers = [];
  while (offers.length <= plan.acknowledged) offers.push(JSON.parse(await nextLine()));
  const sink = { ...switchableSink(), spoolName: "own" };
  await sinkService(sink, { folder }).service.close();
  expect(sink.records, "taken from a process that lives").toEqual([]);
  child.kill("SIGKILL");
  await ended;
  await sinkService(sink, { folder }).service.flush();
  return { offers, replayed: sink.records };
}

test("after SIGKILL in the middle of a replay, a sink that ignores known ids has whole chains", async () => {
  const { offers, replayed } = await killAndReplay({ acknowledged: 2, count: 51 });
  expect(replayed.slice(0, 10)).toEqual(offers[2]);
  const kept = [...offers.flat(), ...replayed.slice(10)];
  expect(numbersOf(kept)).toEqual(range(51));
  expect(gapsOf(kept)).toEqual([]);
  expect(await problemsIn(kept)).toEqual([]);
});

test("after SIGKILL with a full journal, the overflow is a gap", async () => {
  const { replayed } = await killAndReplay({ acknowledged: 0, count: 100, spool: { maxBytes: 5000 } });
  expect(numbersOf(replayed)).toEqual(range(20));
  expect(gapsOf(replayed)).toEqual([
    { reason: "spool_full", dropped: 80, from: expect.any(String), to: expect.any(String) },
  ]);
});

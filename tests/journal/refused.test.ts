import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import {
  fakeTimeouts,
  faultyService,
  gapsOf,
  logMany,
  numbersOf,
  range,
  sinkService,
} from "../support/sinks.ts";

function pickySink(isRefused) {
  const records = [];
  return {
    records,
    async append(offered) {
      if (offered.some(({ details }) => isRefused(details?.n))) throw new Error("value too long: X-SECRET");
      records.push(...offered);
    },
  };
}

const distinct = (records) => [...new Set(numbersOf(records))].sort((a, b) => a - b);

test.each([
  ["the first", 1500, [0]],
  ["one in the middle", 1500, [700]],
  ["the last", 1500, [1499]],
  ["the last of a batch", 1500, [999]],
  ["one of two", 2, [0]],
  ["forty in a row", 200, range(40, 3)],
  ["every tenth", 200, range(20).map((n) => n * 10)],
])("a sink refuses %s: that is set aside and reported, and the rest go on", async (_, count, refused) => {
  const pass = fakeTimeouts();
  const folder = scratchFolder();
  const sink = pickySink((n) => refused.includes(n));
  const { service, warnings } = sinkService(sink, { folder });
  const logged = Promise.allSettled(
    range(count).map((n) => service.log({ action: "job.ran", details: { n } })),
  );
  for (let round = 0; round < 1000 && service.health().queued + service.health().spooled > 0; round++)
    await pass(100);
  const outcomes = await logged;
  expect(range(count).filter((n) => outcomes[n].reason?.reason === "refused")).toEqual(refused);
  expect(distinct(sink.records)).toEqual(range(count).filter((n) => !refused.includes(n)));
  await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
  expect(gapsOf(sink.records).map(({ reason, seq }) => [reason, seq])).toEqual(
    refused.map((n) => ["refused", n + 1]),
  );
  expect(service.health()).toMatchObject({ refused: refused.length, dropped: 0 });
  expect(warnings.join()).toContain("set aside");
  expect(warnings.join()).not.toContain("X-SECRET");
  await service.close();

  const next = sinkService(sink, { folder });
  await next.service.log({ action: "after.restart" });
  expect(next.service.health().refused).toBe(refused.length);
});

test("an outage sets nothing aside, and keeps the order", async () => {
  const pass = fakeTimeouts();
  let isDown = true;
  const sink = pickySink(() => isDown);
  const { service } = sinkService(sink, { folder: scratchFolder() });
  logMany(service, 1200);
  await pass(30_000);
  isDown = false;
  await pass(2100);
  await service.flush();
  expect(numbersOf(sink.records)).toEqual(range(1200));
});

test("a sink that takes only small batches gets every record, in order", async () => {
  const records = [];
  const append = async (offered) =>
    offered.length > 100 ? Promise.reject(new Error("413")) : void records.push(...offered);
  const { service } = sinkService({ append }, { folder: scratchFolder() });
  logMany(service, 2500);
  await service.flush();
  expect(numbersOf(records)).toEqual(range(2500));
});

test("a store that refuses a record is treated alike, and with no journal the record counts as dropped", async () => {
  const { service, faults } = faultyService({ spool: false });
  faults.commit = ({ drafts }) =>
    drafts.some((draft) => draft.includes('"n":7')) ? Promise.reject(new Error("no")) : undefined;
  logMany(service, 20);
  await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
  expect(distinct((await service.query()).records)).toEqual(range(20).filter((n) => n !== 7));
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true, gaps: [{ reason: "refused" }] });
  expect(service.health().dropped).toBe(1);
});

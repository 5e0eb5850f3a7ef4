import { describe, expect, it } from "vitest";
import { expressApp } from "../support/http.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { eventually, HOUR_MS, logAt, logNumbers, numbersIn, storeWithBackup } from "./fixtures.ts";
import { range } from "./receiver.ts";

async function drain(service, query) {
  const records = [];
  for (let { after } = query; ; ) {
    const page = await service.feed({ ...query, after });
    if (page.records.length === 0) return { records, cursor: page.cursor };
    records.push(...page.records);
    after = page.cursor;
  }
}

it("pages through matching records once each, and always has a cursor", async () => {
  const { service } = scratchService();
  const empty = await service.feed();
  expect(empty).toEqual({ records: [], cursor: expect.stringMatching(/^[\w-]+$/) });
  for (const n of range(1, 25)) service.log({ action: n % 5 ? "a" : "b", details: { n } });
  expect(numbersIn((await drain(service, { after: empty.cursor, limit: 4 })).records)).toEqual(range(1, 25));
  expect(numbersIn((await drain(service, { action: "b", limit: 2 })).records)).toEqual([5, 10, 15, 20, 25]);
});

it("gives a slow request that is stored after later ones", async () => {
  const { app, service, start } = expressApp();
  let finish = null;
  app.get("/slow", (_, res) => (finish = () => res.end()));
  const slow = fetch(`${await start()}/slow`);
  await eventually(() => expect(finish).not.toBeNull());
  await service.log({ action: "later" });
  const { records, cursor } = await service.feed();
  expect(records).toMatchObject([{ action: "later" }]);
  finish();
  await slow;
  await eventually(async () =>
    expect((await service.feed({ after: cursor })).records).toMatchObject([{ path: "/slow" }]),
  );
});

it("misses nothing of several writers whose records come late, and keeps each chain's order", async () => {
  const { service, path } = scratchService();
  await service.flush();
  const writers = [
    service,
    scratchService({ path }).service,
    scratchService({ path, instance: "b" }).service,
  ];
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const seen = [];
  let after = (await service.feed()).cursor;
  for (const n of range(1, 60)) {
    await logAt(writers[random(3)], Date.now() - random(5) * HOUR_MS, { action: "a", details: { n } });
    if (random(4) > 0) continue;
    const page = await service.feed({ after, limit: 1 + random(4) });
    seen.push(...page.records);
    after = page.cursor;
  }
  seen.push(...(await drain(service, { after })).records);
  expect(numbersIn(seen).sort((a, b) => a - b)).toEqual(range(1, 60));
  for (const chain of new Set(seen.map((record) => record.chain))) {
    const seqs = seen.filter((record) => record.chain === chain).map(({ seq }) => seq);
    expect(seqs).toEqual(seqs.toSorted((a, b) => a - b));
  }
});

it.each([3, 40])(
  "goes back a little after a restore, when %i records have taken the place of 10",
  async (count) => {
    const { service, restore } = await storeWithBackup(600);
    await logNumbers(service, range(601, 610));
    const { cursor } = await drain(service, { limit: 1000 });
    const restored = (await restore()).service;
    await logNumbers(restored, range(1001, 1000 + count));
    const numbers = numbersIn((await drain(restored, { after: cursor })).records);
    expect(numbers.slice(-count)).toEqual(range(1001, 1000 + count));
    expect(numbers.length - count).toBeLessThan(128);
  },
);

describe("a cursor", () => {
  it("shows nothing of other tenants, by its length or by changing", async () => {
    const { service } = scratchService();
    await logNumbers(service, [1], { tenant_id: "small" });
    const poll = async (after) => (await service.feed({ tenant_id: "small", after })).cursor;
    const first = await poll();
    const idle = await poll(first);
    await logNumbers(service, range(1, 1200), { tenant_id: "big" });
    const busy = await poll(idle);
    expect(new Set([first, idle, busy]).size).toBe(3);
    expect([idle.length, busy.length]).toEqual([first.length, first.length]);
  });

  it("is refused if it is damaged, or of another tenant or store", async () => {
    const { service } = scratchService();
    const { cursor } = await service.feed({ tenant_id: "a" });
    const flipped = (cursor[0] === "A" ? "B" : "A") + cursor.slice(1);
    const elsewhere = (await scratchService().service.feed({ tenant_id: "a" })).cursor;
    const refusal = { code: "AUDIT_PLUGIN_INVALID_INPUT", reason: "bad_cursor" };
    for (const after of ["", "nonsense", flipped, cursor.slice(0, -4), elsewhere])
      await expect(service.feed({ tenant_id: "a", after })).rejects.toMatchObject(refusal);
    await expect(service.feed({ tenant_id: "b", after: cursor })).rejects.toMatchObject(refusal);
    await expect(service.feed({ tenant_id: undefined })).rejects.toThrow("would match everyone");
  });

  it("outlasts a change of key", async () => {
    const { service, path } = scratchService();
    await logNumbers(service, [1]);
    const { cursor } = await service.feed();
    await service.close();
    const next = scratchService({
      path,
      secretKey: `${SECRET_KEY}-next`,
      previousKeys: [SECRET_KEY],
    }).service;
    await logNumbers(next, [2]);
    expect(numbersIn((await next.feed({ after: cursor })).records)).toEqual([2]);
  });
});

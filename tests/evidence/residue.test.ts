import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { prune, verifyStore } from "sealtrail/internal";
import { expect, test } from "vitest";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { execute, logMany, moment, trailAt } from "./trails.ts";

const PERSON = /person-\d+-/g;

function filesOf(path) {
  const files = [path, `${path}-wal`].filter(existsSync);
  return files.map((file) => readFileSync(file, "latin1")).join("\n");
}

const peopleIn = (path) => new Set(filesOf(path).match(PERSON));

/** What is written in the unused middle of the table's leaf pages, where SQLite leaves rows that it has moved. */
function unusedSpaceOf(path) {
  const file = readFileSync(path);
  const pageSize = file.readUInt16BE(16);
  const gaps = [];
  for (let page = pageSize; page < file.length; page += pageSize) {
    if (file[page] !== 13) continue;
    gaps.push(file.toString("latin1", page + 8, page + file.readUInt16BE(page + 5)));
  }
  return gaps.join("\n");
}

function seededPicker(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  return (count) => numbers.pop() % count;
}

test.each([
  { seed: 1, instances: ["a"], executions: false },
  { seed: 2, instances: ["a"], executions: true },
  { seed: 3, instances: ["a", "b"], executions: false },
  { seed: 4, instances: ["a", "b", "c"], executions: true },
])("no erased person stays in the files of %j", async ({ seed, instances, executions }) => {
  const pick = seededPicker(seed);
  const { service, path } = scratchService({ instance: "a" });
  const services = [
    service,
    ...instances.slice(1).map((instance) => scratchService({ path, instance }).service),
  ];
  const tool = trailAt(path);
  const people = Array.from({ length: 12 }, (_, index) => `person-${index}-`);
  const erased = [];
  const cuts = [];

  for (let round = 0; round < 10; round++) {
    for (let batch = 0; batch < 8; batch++) {
      await logMany(services[pick(services.length)], pick(25), () => {
        const id = people[pick(people.length)];
        const lines = pick(8) ? pick(6) : pick(120);
        const role = pick(4) ? { principal_id: id } : { principal_id: "admin", target: { type: "user", id } };
        return { ...role, details: Array(lines).fill(`${id} `.repeat(1 + pick(25))) };
      });
      if (executions) await execute(service, "job");
      if (pick(3) === 0) cuts.push(await moment());
    }
    for (const before of cuts.splice(0, cuts.length - 2)) await prune(tool, { before, instance: "a" });
    const [id] = people.splice(pick(people.length), 1, `person-${12 + round}-`);
    await service.eraseGDPRData(id);
    erased.push(id);

    const found = peopleIn(path);
    expect(erased.filter((one) => found.has(one))).toEqual([]);
    expect(people.some((one) => found.has(one))).toBe(true);
    // Whoever has a copy there would be left behind by their own erasure.
    expect(unusedSpaceOf(path).match(PERSON)).toBeNull();
  }
  expect((await verifyStore(tool)).problems).toEqual([]);
});

test("nor does one whose records are larger than a page, which an erasure can split", async () => {
  const pick = seededPicker(5);
  const { service, path } = scratchService();
  const people = Array.from({ length: 6 }, (_, index) => `person-${index}-`);
  const long = (id) => id.padEnd(1900, "x");
  await logMany(service, 2500, () => {
    const id = people[pick(people.length)];
    const details = pick(3) ? id : Array(150 + pick(30)).fill(`${id} `.repeat(10).slice(4));
    return { principal_id: long(id), details };
  });
  for (const id of people) {
    await service.eraseGDPRData(long(id));
    expect(unusedSpaceOf(path).match(PERSON)).toBeNull();
  }
  expect(peopleIn(path)).toEqual(new Set());
  expect((await service.verifyChainIntegrity()).problems).toEqual([]);
});

test("nor does one whose records were pruned", async () => {
  const { service, path } = scratchService({ retention: { maxAgeDays: 1e-9 } });
  await logMany(service, 50, () => ({ principal_id: "person-1-" }));
  await moment();
  expect(peopleIn(path).size).toBe(1);
  await service.applyRetentionPolicy();
  expect(peopleIn(path)).toEqual(new Set());
});

test("the salts go too, without which a part cannot be guessed from its digest", async () => {
  const { service, path } = scratchService();
  await logMany(service, 50);
  const { records } = await service.query();
  const salts = records
    .flatMap(({ actor_salt, content_salt }) => [actor_salt, content_salt])
    .map((hex) => Buffer.from(hex, "hex").toString("latin1"));
  const before = filesOf(path);
  expect(salts.filter((salt) => before.includes(salt))).toHaveLength(100);
  await service.eraseGDPRData("usr_a");
  const after = filesOf(path);
  expect(salts.filter((salt) => after.includes(salt))).toEqual([]);
});

test("a reader that keeps the old pages is reported, and running again removes them", async () => {
  const { service, path } = scratchService();
  await logMany(service, 5, () => ({ principal_id: "person-1-" }));
  const reader = openSqlite(path);
  reader.exec("BEGIN; SELECT count(*) FROM audit_log");
  await expect(service.eraseGDPRData("person-1-")).rejects.toMatchObject({ reason: "locked" });
  expect(runSql(path, "SELECT seq FROM audit_log WHERE actor IS NOT NULL")).toEqual([]);
  reader.exec("COMMIT");
  reader.close();
  await service.eraseGDPRData("person-1-");
  expect(peopleIn(path)).toEqual(new Set());
});

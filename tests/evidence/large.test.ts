import { join } from "node:path";
import fc from "fast-check";
import { sqliteSink } from "sealtrail";
import { LINE_FORMATS, newStamp, openTrail, toDraft, toNdjson, verifyNdjson } from "sealtrail/internal";
import { expect, onTestFinished, test } from "vitest";
import { RECORD_FIELDS } from "../../packages/core/src/storage/sql/row.ts";
import { ownLocation } from "../../packages/core/src/storage/sqlite/locate.ts";
import { Thread } from "../../packages/core/src/storage/sqlite/thread.ts";
import { snapshotIn } from "../../packages/core/src/storage/sqlite/thread-snapshot.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import {
  copyOf,
  exportOf,
  hideFromIndex,
  keyring,
  logMany,
  moment,
  smallStore,
  summary,
  TRAIL,
  trailAt,
  verifyExported,
} from "./trails.ts";

// Past the size from which a second thread helps.
const COUNT = 9000;

async function largeStore() {
  const { service, path } = scratchService();
  await logMany(service, COUNT, (index) => ({
    principal_id: `user-${index % 100}`,
    tenant_id: `t${index % 3}`,
  }));
  return { service, path };
}

async function textOf(trail, format = "ndjson", filter = {}) {
  const pages = [];
  await trail.export(format, ({ bytes }) => pages.push(bytes), filter);
  return Buffer.concat(pages).toString();
}

const verifyText = (text, keys, options) =>
  verifyNdjson({ chunks: text.match(/[\s\S]{1,30000}/g), complete: true }, keys, options);

test("a large store, its export and its records give the same report", async () => {
  const { service, path } = await largeStore();
  const checkpoint = await service.checkpoint();
  const publicKey = service.publicKey();
  await logMany(service, 700);
  await service.eraseGDPRData({ id: "user-7", all_tenants: true });
  await service.close();
  const tampered = copyOf(path);
  runSql(tampered, "DELETE FROM audit_entries WHERE seq IN (200, 201, 4401)");
  runSql(tampered, "UPDATE audit_entries SET content = '{\"details\":1}' WHERE seq IN (401, 8777)");
  const problems = ["edited 401", "edited 8777", "missing 200-201", "missing 4401"];

  for (const [store, expected] of [
    [path, []],
    [tampered, problems],
  ]) {
    const trail = trailAt(store);
    const [records, text] = [await exportOf(trail), await textOf(trail)];
    expect(text === toNdjson(records)).toBe(true);
    for (const [keys, options] of [
      [keyring(), { checkpoint }],
      [undefined, { checkpoint, publicKey }],
    ]) {
      const report = await trail.verify(options);
      expect(summary(report).filter((problem) => !problem.startsWith("unvouched_erasure"))).toEqual(expected);
      const oneByOne = await verifyExported(records, keys, options);
      expect(await verifyText(text, keys, options)).toEqual(oneByOne);
      expect({ ...report, notes: report.notes[0] }).toEqual({ ...oneByOne, notes: oneByOne.notes[0] });
    }
  }
});

test("a large export is of one view, while records are added and erased", async () => {
  const { service, path } = await largeStore();
  const trail = trailAt(path);
  const before = await textOf(trail);
  const pages = [];
  // The view keeps the erasure from emptying the log, which it reports once the parts are gone.
  const erasing = () => service.eraseGDPRData({ id: "user-7", all_tenants: true }).catch(() => {});
  await trail.export("ndjson", async ({ bytes }) => {
    if (pages.push(bytes) === 1) await logMany(service, 300).then(erasing);
  });
  expect(Buffer.concat(pages).toString() === before).toBe(true);
  expect((await trail.query({ principal_id: "user-7" })).records).toEqual([]);
});

test("a large store's damaged index is reported, and its verification can be stopped", async () => {
  const { service, path } = await largeStore();
  const stop = new AbortController();
  const stopped = service.verifyChainIntegrity(undefined, {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  await service.close();
  hideFromIndex(path, "audit_by_tenant_id", 5000);
  expect(new Set(summary(await trailAt(path).verify()))).toEqual(new Set(["damaged_index"]));
});

test("each format is exported as its records would be, also with a filter", async () => {
  const trail = trailAt((await largeStore()).path);
  const records = (await exportOf(trail)).filter(({ tenant_id }) => tenant_id === "t1");
  for (const [format, encode] of Object.entries(LINE_FORMATS)) {
    expect((await textOf(trail, format, { tenant_id: "t1" })) === encode(records), format).toBe(true);
  }
});

test.each([
  "actor = '{\"ip\":' || char(10) || '\"1\"}'",
  "actor = '{\"ip\":\"' || char(8232, 133) || '\"}'",
  "actor = '{}'",
  'actor = \'{"__proto__":{"ip":"1"}}\'',
  'content = \'{"a":1}{"b":2}\'',
  "envelope = '[]'",
  "envelope = NULL",
  'mac = \'","seq":1,"a":"\'',
  "seq = 9223372036854775807",
])("an edited row is exported as one safe line that fails: %s", async (change) => {
  const path = await smallStore();
  runSql(path, `UPDATE audit_entries SET ${change} WHERE seq = 5`);
  const trail = trailAt(path);
  const text = await textOf(trail);
  expect(text).toMatch(/^[ -~\n]*$/);
  expect(
    text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(await exportOf(trail));
  expect((await verifyText(text, keyring())).ok).toBe(false);
});

test("a line with any change gets the verdict that its parsed record gets", async () => {
  const trail = trailAt(await smallStore());
  const lines = (await textOf(trail)).trimEnd().split("\n");
  const insertion = fc.constantFrom(
    "",
    ",",
    '"',
    " ",
    "0",
    ',"ip":"1"',
    ',"path":"/"',
    ',"v":1,',
    ',"seq":2',
    "}",
  );
  const edit = fc.tuple(fc.nat(lines.length - 1), fc.nat(), fc.nat(3), insertion);
  const property = fc.asyncProperty(edit, async ([index, place, removed, added]) => {
    const at = place % lines[index].length;
    const changed = lines.with(index, lines[index].slice(0, at) + added + lines[index].slice(at + removed));
    const parsed = changed.map((line) => {
      try {
        return JSON.parse(line);
      } catch {
        return line;
      }
    });
    expect(summary(await verifyText(changed.join("\n"), keyring()))).toEqual(
      summary(await verifyExported(parsed, keyring())),
    );
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});

test.each(["erased", "pruned"])(
  "a second thread is not used if records were %s before it began",
  async (how) => {
    const { service, path } = await largeStore();
    const trail = trailAt(path);
    const before = await textOf(trail);
    const file = { path, resolveFrom: ownLocation() };
    const [first, second] = [new Thread(() => ({ file })), new Thread(() => ({ file }))];
    onTestFinished(() => Promise.all([first.stop(), second.stop()]));
    await first.call("begin");
    if (how === "pruned") await trail.prune({ before: await moment() });
    else await service.eraseGDPRData({ id: "user-7", all_tenants: true }).catch(() => {});
    await second.call("begin");

    const pages = [];
    const request = { chain: TRAIL, fields: RECORD_FIELDS };
    const job = { name: "encodeRows", settings: "ndjson" };
    for await (const { bytes } of snapshotIn(first, async () => second).mapChain(request, job))
      pages.push(bytes);
    expect(Buffer.concat(pages).toString() === before).toBe(true);
  },
);

test("pages by a key are in time order, though the records were stored in another", async () => {
  const sink = sqliteSink({ path: join(scratchFolder(), "audit.db") });
  const store = sink.openStore({ instance: "default", capacity: 1, createSealed: true, keys: keyring });
  const stamps = Array.from({ length: COUNT }, (_, index) => newStamp(1e12 + ((index * 7919) % 211)));
  const envelope = { v: 1, instance_id: "default", kind: "event", action: "a", severity: "info" };
  const drafts = stamps.map((stamp, index) => toDraft({ ...envelope, ...stamp, tenant_id: `t${index % 7}` }));
  await store.ledger.commit({ drafts, resent: false, steps: [] });
  await store.close();

  const trail = openTrail(sink);
  onTestFinished(() => trail.close());
  const ids = [];
  let cursor: string | undefined;
  do {
    const page = await trail.query({ tenant_id: "t0", limit: 50, cursor });
    ids.push(...page.records.map(({ id }) => id));
    cursor = page.cursor;
  } while (cursor);
  const expected = stamps.filter((_, index) => index % 7 === 0).map(({ id }) => id);
  expect(ids).toEqual(expected.sort().reverse());
});

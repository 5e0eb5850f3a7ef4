import { join } from "node:path";
import fc from "fast-check";
import { sqliteSink } from "sealtrail";
import {
  exportStream,
  loadEncoder,
  newStamp,
  openTrail,
  prune,
  toDraft,
  toNdjson,
  verdictOf,
  verifyNdjson,
  verifyStore,
} from "sealtrail/internal";
import { expect, onTestFinished, test } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import {
  auditorOf,
  copyOf,
  exportOf,
  hideFromIndex,
  keyring,
  linesOf,
  logMany,
  moment,
  sharedSmallStore,
  summary,
  textOf,
  trailAt,
  verifyExported,
} from "./trails.ts";

// Many pages.
const COUNT = 9000;

async function largeStore() {
  const { service, path } = scratchService();
  await logMany(service, COUNT, (index) => ({
    principal_id: `user-${index % 100}`,
    tenant_id: `t${index % 3}`,
  }));
  return { service, path };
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
  runSql(tampered, "DELETE FROM audit_log WHERE seq IN (200, 201, 4401)");
  runSql(tampered, "UPDATE audit_log SET content = '{\"details\":1}' WHERE seq IN (401, 8777)");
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
      const report = await verifyStore(trail, options);
      expect(summary(report).filter((problem) => !problem.startsWith("unvouched_erasure"))).toEqual(expected);
      const oneByOne = await verifyExported(records, keys, options);
      expect(await verifyText(text, keys, options)).toEqual(oneByOne);
      expect({ ...report, notes: report.notes[0] }).toEqual({ ...oneByOne, notes: oneByOne.notes[0] });
    }
  }
});

const CHANGES = {
  erased: (service) => service.eraseGDPRData({ id: "user-7", all_tenants: true }),
  removed: async (_, trail) => prune(trail, { before: await moment(), filter: { tenant_id: "t1" } }),
  pruned: async (_, trail) => prune(trail, { before: await moment() }),
};

test.each(Object.keys(CHANGES))(
  "an export and a verification hold while records are added and %s",
  async (how) => {
    const { service, path } = await largeStore();
    const trail = trailAt(path);
    const { checkpoint, publicKey } = await auditorOf(trail);
    const reader = exportStream(trail).getReader();
    const pages = [(await reader.read()).value];

    // The verification's first page waits for the change, and its later ones come after it.
    const change = logMany(service, 300).then(() => CHANGES[how](service, trail));
    const slow = trailAt(path);
    const scan = slow.reader.scan.bind(slow.reader);
    slow.reader.scan = async (request, job) => {
      if (request.after >= 2000) await change;
      return scan(request, job);
    };
    expect(summary(await verifyStore(slow, { checkpoint }))).toEqual([]);

    for (let page = await reader.read(); !page.done; page = await reader.read()) pages.push(page.value);
    const text = Buffer.concat(pages).toString();
    expect(linesOf(text).at(-1).action).toBe(`audit.${how}`);
    expect(summary(await verifyText(text, keyring(), { checkpoint }))).toEqual([]);
    expect(verdictOf(await verifyText(text, undefined, { checkpoint, publicKey }))).toBe("unverified");
  },
);

test("a large store's damaged index is reported, and its verification can be stopped", async () => {
  const { service, path } = await largeStore();
  const stop = new AbortController();
  const stopped = service.verifyChainIntegrity(undefined, {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  await service.close();
  hideFromIndex(path, "audit_on_tenant_key", 5000);
  expect(new Set(summary(await verifyStore(trailAt(path))))).toEqual(new Set(["damaged_index"]));
});

test("each format is exported as its records would be, also with a filter", async () => {
  const trail = trailAt((await largeStore()).path);
  const records = (await exportOf(trail)).filter(({ tenant_id }) => tenant_id === "t1");
  for (const format of ["ndjson", "csv", "ocsf", "ecs"]) {
    const { header, encode } = await loadEncoder(format);
    const bytes = await new Response(
      exportStream(trail, { format, selection: { tenant_id: "t1" } }),
    ).arrayBuffer();
    expect(Buffer.from(bytes).toString() === header + encode(records), format).toBe(true);
  }
});

test.each([
  "actor = '{\"ip\":' || char(10) || '\"1\"}'",
  "actor = '{\"ip\":\"' || char(8232, 133) || '\"}'",
  "actor = '{}'",
  'actor = \'{"__proto__":{"ip":"1"}}\'',
  'content = \'{"a":1}{"b":2}\'',
  "rest = '{'",
  "shape = NULL",
  "seal = x'22'",
  "seq = 9223372036854775807",
])("an edited row is exported as one safe line that fails: %s", async (change) => {
  const path = await sharedSmallStore();
  runSql(path, `UPDATE audit_log SET ${change} WHERE seq = 5`);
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
  const trail = trailAt(await sharedSmallStore());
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

test("pages by a key are in time order, though the records were stored in another", async () => {
  const sink = sqliteSink({ path: join(scratchFolder(), "audit.db") });
  const store = sink.openStore({ instance: "default", capacity: 1, createSealed: true, keys: keyring });
  const stamps = Array.from({ length: COUNT }, (_, index) => newStamp(1e12 + ((index * 7919) % 211)));
  const envelope = { v: 2, instance_id: "default", kind: "event", action: "a", severity: "info" };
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

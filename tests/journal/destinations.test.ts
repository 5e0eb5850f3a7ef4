import { randomUUID } from "node:crypto";
import {
  cpSync,
  createWriteStream,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { sqliteSink, streamSink } from "sealtrail";
import { countWaiting, eraseFromJournals, keySource } from "sealtrail/internal";
import { describe, expect, test } from "vitest";
import { workplace } from "../cli/run.ts";
import { buildProgram, runProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { logMany, numbersOf, range, refuse, sinkService, switchableSink } from "../support/sinks.ts";
import { parseLines, problemsIn, readStore } from "../support/stored.ts";

/** The store in `path`, under the name `address`. Once `link.isDown` is set, it cannot be reached. */
function storeAt(path, address, options) {
  const real = sqliteSink({ path });
  const link = { isDown: false };
  const openStore = (settings) => {
    const store = real.openStore(settings);
    const commit = (batch) => (link.isDown ? refuse() : store.ledger.commit(batch));
    return { ...store, ledger: { ...store.ledger, commit } };
  };
  return { link, ...scratchService({ sink: { ...real, spoolName: address, openStore }, ...options }) };
}

async function leaveJournal(path, address, { isReached = true, ...options } = {}) {
  const { service, link } = storeAt(path, address, options);
  if (isReached) await service.flush();
  link.isDown = true;
  logMany(service, 3);
  expect(await service.close({ timeoutMs: 20 })).toEqual({ spooled: 3, lost: 0 });
}

const newPath = () => join(scratchFolder(), "audit.db");
const numbersIn = async ({ service }) => numbersOf((await service.query()).records).sort((a, b) => a - b);

describe("a store's journal", () => {
  test("follows its store to a new address", async () => {
    const path = newPath();
    await leaveJournal(path, "port 1");
    expect(await numbersIn(storeAt(path, "port 2"))).toEqual(range(3));
  });

  test("follows it also if only an earlier process ever reached it", async () => {
    const path = newPath();
    const earlier = storeAt(path, "port 1").service;
    await earlier.close();
    await leaveJournal(path, "port 1", { isReached: false });
    expect(await numbersIn(storeAt(path, "port 2"))).toEqual(range(3));
  });

  test("goes by its address alone if the store was never reached", async () => {
    const path = newPath();
    await leaveJournal(path, "port 1", { isReached: false });
    expect(await numbersIn(storeAt(path, "port 2"))).toEqual([]);
    expect(await numbersIn(storeAt(path, "port 1"))).toEqual(range(3));
  });

  test("goes to no other store or instance, even at its address, and is counted there", async () => {
    const path = newPath();
    await leaveJournal(path, "port 1");
    for (const other of [storeAt(`${path}2`, "port 1"), storeAt(path, "port 1", { instance: "other" })]) {
      expect(await numbersIn(other)).toEqual([]);
      // The three, and the record of the run's end.
      expect(other.service.health().unclaimed).toBe(4);
      expect(other.warnings).toEqual([
        expect.stringMatching(/4 audit records wait in .*port 1.*sealtrail replay/),
      ]);
    }
  });

  test("that 0.1.0 left goes to its address", async () => {
    const path = newPath();
    cpSync(new URL("left-by-0.1.0", import.meta.url), dirname(path), { recursive: true });
    const store = storeAt(path, "postgres db.example:5432/app (schema sealtrail)");
    expect(await numbersIn(store)).toEqual(range(25));
    expect(await store.service.verifyChainIntegrity()).toMatchObject({ ok: true, gaps: [] });
  });
});

describe("a write-only sink's journal", () => {
  test("goes to no other sink, and the log says how to claim it", async () => {
    const folder = scratchFolder();
    const { service } = sinkService(switchableSink("down"), { folder });
    logMany(service, 3);
    await service.close({ timeoutMs: 1 });
    const seen = [];
    const append = async (records) => void seen.push(...records);
    const others = [
      { append },
      { ...switchableSink(), spoolName: "billing" },
      streamSink(new WritableStream({ write: append })),
    ];
    let warning = "";
    for (const sink of others) {
      const other = sinkService(sink, { folder });
      await other.service.flush();
      expect(other.service.health().unclaimed).toBe(3);
      [warning] = other.warnings;
    }
    expect(seen).toEqual([]);
    await sinkService({ append, spoolName: /custom-\w+/.exec(warning)[0] }, { folder }).service.flush();
    expect(numbersOf(seen)).toEqual(range(3));
  });

  test("goes to the stream of its own file", async () => {
    const folder = scratchFolder();
    const open = (name, flags) =>
      sinkService(streamSink(createWriteStream(join(folder, name), { flags })), { folder }).service;
    const broken = open("a", "r");
    logMany(broken, 3);
    await broken.close({ timeoutMs: 20 });
    for (const name of ["b", "a"]) await open(name, "a").flush();
    expect(numbersOf(parseLines(readFileSync(join(folder, "a"), "utf8")))).toEqual(range(3));
  });

  describe("with no spoolName", () => {
    // One factory makes a sink for each name. With a file `down` in the folder, the run leaves a record for each.
    const program = buildProgram(`
      import { existsSync, readFileSync } from "node:fs";
      import { createAuditService } from "sealtrail";
      const sinkFor = (name) => ({ append: async (records) => records.forEach((r) => console.log(name, r.action)) });
      const names = (process.argv[2] ?? process.env.TO ?? readFileSync("names", "utf8")).split(",");
      const services = names.map((name) => createAuditService({ sink: sinkFor(name) }));
      if (existsSync("down")) { services.forEach((each, n) => each.log({ action: names[n] })); process.exit(0); }
      console.log("unclaimed", services[0].health().unclaimed ?? 0);`);

    function launcher() {
      const cwd = scratchFolder();
      const shared = { SEALTRAIL_DIR: scratchFolder(), SEALTRAIL_SECRET_KEY: SECRET_KEY };
      return async ({ args, env, names = "" }, isDown = false) => {
        writeFileSync(join(cwd, "names"), names);
        if (isDown) writeFileSync(join(cwd, "down"), "");
        else rmSync(join(cwd, "down"), { force: true });
        const all = { ...shared, ...env, INVOCATION_ID: randomUUID() };
        return (await runProgram(await program, { cwd, args, env: all })).stdout;
      };
    }

    test.each([
      ["arguments", { args: ["shop"] }, { args: ["billing"] }],
      ["environment", { env: { TO: "shop" } }, { env: { TO: "billing" } }],
    ])("goes to its own app, and not to one that differs only in its %s", async (_, shop, billing) => {
      const run = launcher();
      await run(shop, true);
      expect(await run(billing)).toBe("unclaimed 1\n");
      expect(await run(shop)).toBe("unclaimed 0\nshop shop\n");
    });

    test("waits if one program has made two that look alike, whichever comes first next time", async () => {
      const run = launcher();
      await run({ names: "shop,billing" }, true);
      expect(await run({ names: "billing,shop" })).toBe("unclaimed 2\n");
      expect(await run({ names: "billing" })).toBe("unclaimed 2\n");
    });
  });
});

test("erasure reaches the journals that nobody claims, but not another store's", async () => {
  const path = newPath();
  const folder = dirname(path);
  cpSync(new URL("left-by-0.1.0", import.meta.url), folder, { recursive: true });
  for (const [file, address, isReached] of [
    [path, "port 1", false],
    [`${path}2`, "port 2", true],
  ]) {
    const { service, link } = storeAt(file, address);
    if (isReached) await service.flush();
    link.isDown = true;
    for (const principal_id of ["u_1", "u_2"])
      service.log({ action: address.replace(" ", "."), principal_id, details: { n: 99 } });
    await service.close({ timeoutMs: 20 });
  }
  const sink = sqliteSink({ path });
  const store = { sink, keys: keySource({ secretKey: SECRET_KEY }, {}, false)(), storeId: "this store" };
  const ofSubject = ({ actor }) => (actor.principal_id === "u_1" ? ["actor", "content"] : []);
  const size = () =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(seg|log)$/.test(name))
      .reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const before = size();
  expect(eraseFromJournals(store, ofSubject)).toEqual({ erased: 6, left: 0 });
  expect(eraseFromJournals(store, ofSubject)).toEqual({ erased: 0, left: 0 });
  // Each file was written anew, and not appended to.
  expect(size()).toBeLessThan(before + 200);
  expect(countWaiting(sink)).toEqual({ unclaimed: 25 + 27 + 4 + 3, refused: 0 });

  await storeAt(path, "postgres db.example:5432/app (schema sealtrail)").service.close();
  const { service } = storeAt(path, "port 1");
  const { records } = await service.query({ limit: 100 });
  expect([records.length, JSON.stringify(records).includes("u_1")]).toEqual([27, false]);
  expect(records.filter(({ erased }) => erased?.length === 2)).toHaveLength(6);
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true, gaps: [] });
  expect((await storeAt(`${path}2`, "port 2").service.query({ principal_id: "u_1" })).records).toHaveLength(
    1,
  );
});

describe("sealtrail replay", () => {
  test("stores what nobody claims, and another store's journal only with --all", async () => {
    const place = workplace();
    await leaveJournal(`${place.path}2`, "port 2");
    await leaveJournal(place.path, "port 1", { isReached: false, instance: "jobs" });
    await scratchService({ path: place.path }).service.close();
    const stored = async () => numbersOf((await readStore(place.path)).records);

    expect((await place.run("replay --dry-run")).stdout).toBe("Would replay 5 records.\n");
    expect(await stored()).toEqual([]);
    const first = await place.run("replay");
    expect(first).toMatchObject({
      stdout: "Replayed 5 records.\n",
      stderr: expect.stringMatching(/4 records left.*port 2/),
    });
    expect(first.code).not.toBe(0);
    expect(await stored()).toEqual(range(3));
    expect(await place.json("replay --all")).toMatchObject([{ replayed: 4 }]);
    expect(await stored()).toHaveLength(6);
    expect((await readStore(place.path)).verification.ok).toBe(true);
  });

  test("--stdout prints what a sink refused, which makes its chain whole", async () => {
    const place = workplace();
    const records = [];
    const append = async (offered) =>
      offered.some(({ seq }) => seq === 2) ? refuse() : void records.push(...offered);
    const { service } = sinkService({ append }, { folder: dirname(place.path) });
    logMany(service, 5);
    await service.close();
    const printed = parseLines((await place.run("replay --stdout")).stdout);
    expect(numbersOf(printed)).toEqual([1]);
    expect(await problemsIn([...records, ...printed].sort((a, b) => a.seq - b.seq))).toEqual([]);
    expect(await place.run("replay --stdout")).toMatchObject({ code: 0, stdout: "" });
  });
});

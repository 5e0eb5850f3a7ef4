import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import { numbersOf, range } from "../support/sinks.ts";
import { parseLines, problemsIn, readStore } from "../support/stored.ts";

// With the sink "none" it is the same program without Sealtrail, which shows how it should end.
const PROGRAM = `
import { appendFileSync, createWriteStream } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuditService, sqliteSink, streamSink } from "sealtrail";

const [kind, ending, count = "3"] = process.argv.slice(2);
const folder = process.env.SEALTRAIL_DIR;
const say = (word) => appendFileSync(folder + "/said", word + " ");
const sinks = {
  sqlite: () => [sqliteSink()],
  two: () => [sqliteSink(), sqliteSink({ path: folder + "/second.db" })],
  stdout: () => [streamSink(process.stdout)],
  file: () => [streamSink(createWriteStream(folder + "/out"))],
  custom: () => [{ spoolName: "own", async append(records) {
    await sleep(30);
    appendFileSync(folder + "/out", records.map((record) => JSON.stringify(record) + "\\n").join(""));
  } }],
  hung: () => [{ spoolName: "own", append: () => new Promise(() => {}) }],
  down: () => [{ spoolName: "own", append: () => Promise.reject(new Error("down")) }],
  none: () => [],
};
const raise = (signal = "SIGTERM") => process.kill(process.pid, signal);
let services = [];
let logged = 0;
const log = (times = Number(count)) => {
  for (const end = logged + times; logged < end; logged++)
    for (const service of services) service.log({ action: "job.ran", details: { n: logged } });
};
const flush = () => Promise.all(services.map((service) => service.flush()));
const serve = (signal) => {
  const server = setInterval(() => {}, 1000);
  log();
  raise(signal);
  return () => clearInterval(server);
};
if (ending === "once, added first") process.once("SIGTERM", async () => { await sleep(50); say("handled"); process.exit(4); });
services = sinks[kind]().map((sink) => createAuditService({ sink }));
if (ending !== "exit at start-up") await flush();

const endings = {
  "just ends": log,
  "sets exitCode": () => { log(); process.exitCode = 5; },
  "exit": () => { log(); process.exit(3); },
  "exit at start-up": () => { log(); process.exit(3); },
  "exit during a commit": async () => { log(); flush().catch(() => {}); await new Promise(setImmediate); process.exit(3); },
  "logs in its exit listener": () => { log(1); process.on("exit", () => log(2)); process.exit(3); },
  "goes on after beforeExit": () => { log(1); process.once("beforeExit", () => setTimeout(log, 100, 2)); },
  "uncaught exception": () => setImmediate(() => { log(); throw new Error("boom"); }),
  "unhandled rejection": () => { log(); Promise.reject(new Error("boom")); },
  "SIGTERM": () => serve("SIGTERM"),
  "SIGINT": () => serve("SIGINT"),
  "signals itself last of all": async () => { log(); await flush(); raise(); },
  "on": () => {
    process.on("SIGTERM", async () => { await sleep(50); say("handled"); stop(); });
    const stop = serve();
  },
  "once, added first": serve,
  "once, and a second signal": () => {
    process.once("SIGINT", async () => { await sleep(50); say("handled"); raise("SIGINT"); });
    serve("SIGINT");
  },
  "raises again after cleaning up": () => {
    process.on("SIGTERM", async function handler() {
      await sleep(50);
      say("handled");
      stop();
      process.off("SIGTERM", handler);
      raise();
    });
    const stop = serve();
  },
  "acts only as the sole listener": () => {
    process.on("SIGTERM", function handler() {
      if (process.listenerCount("SIGTERM") > 1) return;
      say("handled");
      process.off("SIGTERM", handler);
      raise();
    });
    serve();
  },
  "closes on a signal": () => {
    process.on("SIGTERM", async () => { await Promise.all(services.map((s) => s.close())); say("handled"); stop(); });
    const stop = serve();
  },
};
await endings[ending]();
`;

let program: string;
beforeAll(async () => {
  program = await buildProgram(PROGRAM);
});

function start(args, folder = scratchFolder()) {
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  return { folder, ...startProgram(program, { args, env }) };
}

async function run(args, folder) {
  const started = start(args, folder);
  const { code, signal, ...output } = await started.ended;
  const read = (name) =>
    existsSync(join(started.folder, name)) ? readFileSync(join(started.folder, name), "utf8") : "";
  return { end: { code, signal, said: read("said") }, folder: started.folder, out: read("out"), ...output };
}

const ENDINGS = {
  "just ends": { code: 0 },
  "sets exitCode": { code: 5 },
  exit: { code: 3 },
  "exit at start-up": { code: 3 },
  "exit during a commit": { code: 3 },
  "logs in its exit listener": { code: 3 },
  "goes on after beforeExit": { code: 0 },
  "uncaught exception": { code: 1 },
  "unhandled rejection": { code: 1 },
  SIGTERM: { signal: "SIGTERM" },
  SIGINT: { signal: "SIGINT" },
  "signals itself last of all": { signal: "SIGTERM" },
  on: { code: 0, said: "handled " },
  "once, added first": { code: 4, said: "handled " },
  "once, and a second signal": { signal: "SIGINT", said: "handled " },
  "raises again after cleaning up": { signal: "SIGTERM", said: "handled " },
  "acts only as the sole listener": { signal: "SIGTERM", said: "handled " },
  "closes on a signal": { code: 0, said: "handled " },
};

async function expectWhole(path) {
  const { records, verification } = await readStore(path);
  expect(numbersOf(records)).toEqual(range(3));
  expect(verification).toMatchObject({ ok: true, unstopped_runs: [] });
}

describe("on SQLite a program stores its records and ends as it would without Sealtrail", () => {
  test.each(Object.keys(ENDINGS))("%s", async (ending) => {
    const [audited, bare] = await Promise.all([run(["sqlite", ending]), run(["none", ending])]);
    expect(bare.end).toMatchObject(ENDINGS[ending]);
    expect(audited.end).toEqual(bare.end);
    expect(audited.stderr).toEqual(bare.stderr);
    await expectWhole(join(audited.folder, "audit.db"));
  });

  test.each(["SIGTERM", "acts only as the sole listener"])("two services: %s", async (ending) => {
    const { end, folder } = await run(["two", ending]);
    expect(end).toMatchObject(ENDINGS[ending]);
    for (const name of ["audit.db", "second.db"]) await expectWhole(join(folder, name));
  });

  test("four processes open one new file together, and one restarts", async () => {
    const folder = scratchFolder();
    const once = (ending) => run(["sqlite", ending, "200"], folder);
    await Promise.all([
      once("just ends"),
      once("exit at start-up"),
      once("exit"),
      once("SIGTERM").then(() => once("SIGINT")),
    ]);
    const { records, verification } = await readStore(join(folder, "audit.db"));
    expect(numbersOf(records)).toHaveLength(1000);
    expect(verification).toMatchObject({ ok: true, unstopped_runs: [] });
    // Processes that write at the same time have a chain each.
    expect(verification.chains.reduce((sum, { last_seq }) => sum + last_seq, 0)).toBe(1010);
  });
});

describe("write-only sinks", () => {
  test.each([
    ["stdout", "just ends"],
    ["stdout", "exit"],
    ["stdout", "SIGTERM"],
    ["stdout", "signals itself last of all"],
    ["file", "just ends"],
    ["custom", "just ends"],
    ["custom", "on"],
  ])("%s: %s", async (kind, ending) => {
    const { end, out, stdout, stderr } = await run([kind, ending]);
    expect(end).toMatchObject(ENDINGS[ending]);
    expect(stderr).toBe("");
    expect(numbersOf(parseLines(out + stdout))).toEqual(range(3));
    expect(await problemsIn(parseLines(out + stdout))).toEqual([]);
  });

  test("at exit, a pipe with a slow reader gets more than it can hold at once", async () => {
    const { child, ended } = start(["stdout", "exit", "900"]);
    child.stdout.once("data", () => {
      child.stdout.pause();
      sleep(100).then(() => child.stdout.resume());
    });
    expect(numbersOf(parseLines((await ended).stdout))).toEqual(range(900));
  });

  test.each([
    ["custom", "exit"],
    ["custom", "uncaught exception"],
    ["custom", "SIGTERM"],
    ["custom", "logs in its exit listener"],
    ["down", "just ends"],
    ["hung", "just ends"],
  ])("%s: %s leaves a journal, which the next process replays", async (kind, ending) => {
    const first = await run([kind, ending]);
    expect(first.end).toMatchObject(ENDINGS[ending]);
    expect(first.stderr).toContain("3 audit records wait in the journal");
    // A process that waited for the hung sink's timeout would have logged it.
    expect(first.stderr).not.toContain("did not answer");
    const { out } = await run(["custom", "just ends", "0"], first.folder);
    expect(numbersOf(parseLines(out))).toEqual(range(3));
    expect(await problemsIn(parseLines(out))).toEqual([]);
  });
});

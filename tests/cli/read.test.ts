import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { CLI, DAY_MS, fingerprint, many, NO_KEY, workplace } from "./run.ts";

const HOSTILE = "u_e\r\n\u001b[2J\u009b\u2028\u202e";
const principals = (records) => records.map(({ principal_id }) => principal_id);

async function shop() {
  const cli = workplace();
  await cli.seed([
    { principal_id: "old", at: Date.parse("2020-03-01T10:00Z"), tenant_id: "acme" },
    { principal_id: "u_a", at: Date.now() - 3 * DAY_MS, target: { type: "order", id: "urn:7" }, status: 200 },
    {
      principal_id: "u_b",
      outcome: "denied",
      status: 403,
      route: "/admin",
      request_id: "r-1",
      tenant_id: "acme",
    },
    { principal_id: "cy", kind: "event", action: "user.invited", outcome: "failure" },
  ]);
  return cli;
}

describe("finding the store", () => {
  it("looks in .audit, in SEALTRAIL_DIR, and at --db as a file or a folder, and needs no key to read", async () => {
    const { path, json } = await shop();
    const elsewhere = workplace(NO_KEY);
    const found = await Promise.all([
      json("query"),
      elsewhere.json("query", { SEALTRAIL_DIR: dirname(path) }),
      elsewhere.json("query", { SEALTRAIL_DB: path }),
      elsewhere.json(`query --db ${path}`),
      elsewhere.json(`--db ${dirname(path)} query`),
    ]);
    for (const records of found) expect(principals(records)).toEqual(["cy", "u_b", "u_a", "old"]);
  });

  it.each([
    "query",
    "tail",
    "stats",
    "verify",
    "export --format csv -o out.csv",
    "checkpoint",
    "public-key",
    "incomplete",
    "view",
    "subject erase u_a --yes",
    "prune --older-than 1d --yes",
  ])("%s says that there is none, and creates nothing", async (line) => {
    const { run, cwd } = workplace(NO_KEY);
    const stderr = expect.stringContaining("There is no audit store at");
    expect(await run(line)).toMatchObject({ code: 2, stdout: "", stderr });
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("reads a read-only copy of a live store, and leaves every byte of it", async () => {
    const { service, path } = scratchService();
    await service.log({ action: "in.the.log", principal_id: "u_a" });
    const { run, cwd } = workplace();
    const copy = join(cwd, ".audit");
    cpSync(dirname(path), copy, { recursive: true, filter: (name) => !name.endsWith("-shm") });
    for (const name of readdirSync(copy)) chmodSync(join(copy, name), 0o400);
    chmodSync(copy, 0o500);
    onTestFinished(() => chmodSync(copy, 0o700));
    const before = fingerprint(copy);
    const lines = ["query", "tail --no-follow", "export", "subject export u_a", "stats"];
    for (const line of lines) expect((await run(line)).stdout, line).toContain("in.the.log");
    for (const line of [
      "verify",
      "checkpoint",
      "incomplete",
      "prune --older-than 0s --dry-run",
      "subject erase u_a --dry-run",
    ])
      expect(await run(line), line).toMatchObject({ code: 0 });
    expect(fingerprint(copy)).toEqual(before);
  });

  it("leaves every byte of a closed store", async () => {
    const { run, path } = await shop();
    const before = fingerprint(dirname(path));
    for (const line of ["query", "export", "verify", "checkpoint"]) expect((await run(line)).code).toBe(0);
    expect(fingerprint(dirname(path))).toEqual(before);
  });
});

describe("query", () => {
  it("applies each filter", async () => {
    const { json } = await shop();
    const cases = {
      "--principal u_a": ["u_a"],
      "--tenant acme --since 1y": ["u_b"],
      "--target order:urn:7": ["u_a"],
      "--target-type order": ["u_a"],
      "--outcome Denied,failure": ["cy", "u_b"],
      "--kind event": ["cy"],
      "--action user.invited": ["cy"],
      "--status 403 --route /admin --request-id r-1": ["u_b"],
      "--since 7d --until 2h": ["u_a"],
      "--since 2020-03-01 --until 2020-03-01T12:01+02:00": ["old"],
      "--principal nobody": [],
    };
    for (const [flags, expected] of Object.entries(cases))
      expect(principals(await json(`query ${flags}`)), flags).toEqual(expected);
  });

  it("pages, and says when there is more", async () => {
    const { seed, run, json } = workplace();
    await seed(many(1200));
    const [, cursor] = /--cursor (\S+)/.exec((await run("query -n 1100")).stderr);
    expect(principals(await json(`query --all --cursor ${cursor}`))).toEqual(principals(many(100)).reverse());
    expect(await json("query --all")).toHaveLength(1200);
  });

  it("prints a table", async () => {
    const { run } = await shop();
    expect((await run("query --principal u_a")).stdout).toMatch(
      /^TIME +PRINCIPAL +TENANT +ACTION +OUTCOME +STATUS +ON\n\S+Z +u_a +- +order.read +success +200 +order:urn:7\n$/,
    );
  });
});

it("shows recorded text as one harmless line", async () => {
  const { seed, run } = workplace();
  await seed([{ principal_id: HOSTILE, action: HOSTILE, path: HOSTILE }], { instance: "x\u202e" });
  for (const line of ["query", "tail --no-follow", "stats", "verify", "prune --older-than 0s --dry-run"]) {
    const { stdout, code } = await run(line);
    expect([code, stdout.replaceAll("\n", "")], line).toEqual([
      0,
      expect.not.stringMatching(/[\p{C}\u2028]/u),
    ]);
  }
  expect((await run("query")).stdout).toContain("u_e\\u000d\\u000a\\u001b[2J\\u009b\\u2028\\u202e");
  for (const line of ["query --json", "export"]) {
    const { stdout } = await run(line);
    expect(stdout.slice(0, -1)).not.toMatch(/[\p{C}\u2028]/u);
    expect(JSON.parse(stdout).principal_id).toBe(HOSTILE);
  }
});

it("tail follows a live store and a new instance, and ends on Ctrl-C", async () => {
  const { start, path } = workplace();
  const { service } = scratchService({ path });
  for (const action of ["one", "two", "three"]) await service.log({ action, tenant_id: "acme" });
  const { nextLine, child, ended } = start("tail -n 2 --tenant acme --json");
  const next = async () => JSON.parse(await nextLine()).action;
  expect([await next(), await next()]).toEqual(["two", "three"]);
  await service.log({ action: "hidden", tenant_id: "other" });
  await service.log({ action: "four", tenant_id: "acme" });
  expect(await next()).toBe("four");
  await scratchService({ path, instance: "worker" }).service.log({ action: "five", tenant_id: "acme" });
  expect(await next()).toBe("five");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
});

it("stats counts what the filters match", async () => {
  const { json, run } = await shop();
  expect((await json("stats --since 7d --top 1"))[0]).toMatchObject({
    records: 3,
    by: { action: [{ value: "order.read", count: 2 }], tenant_id: [{ value: "acme", count: 1 }] },
    chains: [{ chain: "trail:default", first_seq: 1, last_seq: 4 }],
  });
  expect((await run("stats")).stdout).toContain("4 records, from 2020-03-01T10:00:00.000Z");
});

it("incomplete lists an execution until it ends, and knows a mistyped instance", async () => {
  const { json, run, path } = workplace();
  const { service } = scratchService({ path });
  await service.execute(
    { principal_ref: "u_a", operation_id: "pay", access: "write" },
    async ({ audit_ref }) => {
      expect(await json("incomplete")).toMatchObject([{ audit_ref, state: "Anchored" }]);
      expect((await run("incomplete")).stdout).toMatch(/default +u_a +pay/);
      expect(await json(`query --audit-ref ${audit_ref}`)).toMatchObject([{ action: "audit.anchor" }]);
    },
  );
  expect(await json("incomplete")).toEqual([]);
  expect(await run("incomplete --instance defualt")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("It has: default"),
  });
});

describe("export", () => {
  it("writes each format, chosen by option or by the file's name", async () => {
    const { run, read, cwd } = await shop();
    const first = async (line) => JSON.parse((await run(line)).stdout.split("\n")[0]);
    expect(await first("export")).toMatchObject({ seq: 1, mac: expect.any(String) });
    expect(await first("export --format ocsf --principal u_b")).toMatchObject({
      actor: { user: { uid: "u_b" } },
    });
    expect(await first("export --format ECS")).toMatchObject({ user: { id: "old" } });
    expect(await run("export -o Trail.CSV")).toMatchObject({ code: 0, stdout: "" });
    expect(principals(parse(read("Trail.CSV"), { bom: true, columns: true }))).toEqual([
      "old",
      "u_a",
      "u_b",
      "cy",
    ]);
    expect(statSync(join(cwd, "Trail.CSV")).mode & 0o777).toBe(0o600);
  });

  it("keeps text as text in a spreadsheet", async () => {
    const { seed, run } = workplace();
    const texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "x;=1+1", 'a,"b"', "Zoë\r\n=1"];
    await seed(texts.map((principal_id) => ({ principal_id })));
    const { stdout } = await run("export --format csv");
    expect(principals(parse(stdout, { bom: true, columns: true }))).toEqual([
      ...texts.slice(0, 5).map((text) => `'${text}`),
      "\\u0009=1",
      "x;'=1+1",
      'a,"b"',
      "Zoë\\u000d\\u000a=1",
    ]);
  });

  it("ends every CSV row with CRLF, across pages too", async () => {
    const { seed, run } = workplace();
    await seed(many(1200));
    const lines = async (line) => (await run(line)).stdout.split("\r\n");
    const all = await lines("export --format csv");
    expect(all).toHaveLength(1 + 1200 + 1);
    expect(all.indexOf("")).toBe(1201);
    expect(await lines("export --format csv --tenant nobody")).toEqual([all[0], ""]);
  });

  it("overwrites no file, and leaves none after a failure", async () => {
    const { run, save, read, cwd, env } = await shop();
    save("kept.ndjson", "precious");
    expect(await run("export -o kept.ndjson")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("exists"),
    });
    expect(read("kept.ndjson")).toBe("precious");
    const limited = [
      "-c",
      'ulimit -f 1; exec "$@"',
      "sh",
      process.execPath,
      CLI,
      "export",
      "-o",
      "new.ndjson",
    ];
    const { status, stderr } = spawnSync("sh", limited, {
      cwd,
      env: { ...process.env, ...env },
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("EFBIG")]);
    expect(existsSync(join(cwd, "new.ndjson"))).toBe(false);
  });

  it.each(["export", "query --all", "tail -n 1000"])("%s ends quietly on a closed pipe", async (line) => {
    const { seed, start } = workplace();
    await seed(many(1500));
    const { child, ended } = start(line);
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });
});

it("view serves the page on loopback", async () => {
  const { start } = await shop();
  const url = await start("view").nextLine();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\//);
  expect((await fetch(url)).headers.get("content-type")).toContain("text/html");
});

import { afterEach, describe, expect, it, vi } from "vitest";
import { parseAge, parseTime } from "../../packages/cli/src/arguments/time.ts";
import { workplace } from "./run.ts";

it("has help with examples for every command", async () => {
  const { run } = workplace();
  const { stdout, code } = await run("--help");
  const names = [...stdout.matchAll(/^ {2}([a-z][a-z-]+)(?: \[options\])? {2}/gm)].map(([, name]) => name);
  expect([code, names.length]).toEqual([0, 20]);
  const commands = names.flatMap((name) => (name === "subject" ? ["subject export", "subject erase"] : name));
  for (const name of commands)
    expect((await run(`${name} --help`)).stdout).toMatch(new RegExp(`Examples:.*sealtrail ${name}`, "s"));
});

it.each([
  [[], "Usage:"],
  ["verfy", "Did you mean verify?"],
  ["verify trail.ndjson", "too many arguments"],
  ["verify --secret-key x", "unknown option"],
  ["query --limit 0", "whole number"],
  ["query --outcome ok", "one of success"],
  ["query --tenant a --tenant b", "only once"],
  [["query", "--tenant", ""], "empty"],
  [["query", "--db", ""], "--db"],
  ["query --target 42", "type:id"],
  ["query --since 1d --until 2d", "must be before"],
  ["query --since 01/02/2026", "either way round"],
  ["query --schema audit", "for PostgreSQL"],
  ["query --db mysql://root:hunter2@db/app", "postgres://"],
  ["migrate --from old", "for PostgreSQL"],
  ["prune --yes", "--older-than"],
  ["prune --before 2999-01-01", "future"],
  ["subject erase u_a --tenant a --all-tenants", "cannot be used with"],
  ["verify --public-key key.pem", "add --checkpoint"],
])("exits 2 on %j", async (line, words) => {
  const result = await workplace().run(line);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toMatch(/hunter2|\n +at /);
});

it("prints a new key each time", async () => {
  const { run, json } = workplace();
  const { stdout } = await run("keygen");
  expect(stdout).toMatch(/^[\w-]{43}\n$/);
  expect((await json("keygen"))[0].secret_key).not.toBe(stdout.trim());
});

describe("times", () => {
  afterEach(() => vi.useRealTimers());

  it.each([
    ["30m", "2026-03-31T11:30Z"],
    ["2H", "2026-03-31T10:00Z"],
    [" 7 days ago ", "2026-03-24T12:00Z"],
    ["1mo", "2026-02-28T12:00Z"],
    ["7y", "2019-03-31T12:00Z"],
    ["2026-01-02", "2026-01-02T00:00Z"],
    ["2026/1/2", "2026-01-02T00:00Z"],
    ["2 Jan 2026", "2026-01-02T00:00Z"],
    ["January 2, 2026", "2026-01-02T00:00Z"],
    ["2026-01-02 9:30 UTC", "2026-01-02T09:30Z"],
    ["2026-01-02t09:30:15.250z", "2026-01-02T09:30:15.250Z"],
    ["2026-01-02 09:30:00+02", "2026-01-02T07:30Z"],
    ["2026-01-02T09:30-0530", "2026-01-02T15:00Z"],
  ])("reads %j", (text, expected) => {
    vi.useFakeTimers({ now: new Date("2026-03-31T12:00Z") });
    expect(parseTime(text)).toEqual(new Date(expected));
  });

  it.each([
    ["01/02/2026", "either way round"],
    ["1.2.26", "either way round"],
    ["2026-01-02T09:30", "no time zone"],
    ["6M", "minutes or months"],
    ["30", "unit"],
    ["2026-02-30", "no such date"],
    ["2026-31-01", "no such date"],
    ["2 Foo 2026", "no such date"],
    ["2026-01-02T25:00Z", "no such time"],
    ["99999999999999y", "too long ago"],
  ])("refuses %j", (text, words) => {
    expect(() => parseTime(text)).toThrow(words);
  });

  it("does not take 6m for minutes when deleting", () => {
    expect(() => parseAge("6m")).toThrow("6min or 6mo");
  });
});

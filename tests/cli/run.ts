import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteSink } from "sealtrail";
import { keySource, newStamp, toDraft } from "sealtrail/internal";
import { buildProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";

export const CLI = await buildProgram('import "../packages/cli/src/cli.ts";');
export const OTHER_KEY = "another-key-that-is-long-enough-0002";
export const NO_KEY = { SEALTRAIL_SECRET_KEY: undefined };
export const DAY_MS = 86_400_000;

/** A folder to work in, with the command and a place for the default store. */
export function workplace(baseEnv = {}) {
  const cwd = scratchFolder();
  const path = join(cwd, ".audit", "audit.db");
  const defaults = {
    SEALTRAIL_SECRET_KEY: SECRET_KEY,
    SEALTRAIL_DIR: undefined,
    SEALTRAIL_DB: undefined,
    ...baseEnv,
  };
  const start = (line, env) =>
    startProgram(CLI, {
      args: Array.isArray(line) ? line : line.split(" "),
      cwd,
      env: { ...defaults, ...env },
    });
  const run = (line, env, input) => {
    const { child, ended } = start(line, env);
    child.stdin.on("error", () => {}).end(input);
    return ended;
  };
  return {
    cwd,
    path,
    env: defaults,
    start,
    run,
    /** The lines of a command that succeeds with `--json`. */
    async json(line, env) {
      const { code, stdout, stderr } = await run(`${line} --json`, env);
      if (code !== 0) throw new Error(`${line} ended with ${code}: ${stderr}${stdout}`);
      return stdout
        .split("\n")
        .filter(Boolean)
        .map((text) => JSON.parse(text));
    },
    save: (name, text) => writeFileSync(join(cwd, name), text),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    seed: (records, options) => seed(sqliteSink({ path }), records, options),
  };
}

/** Stores request records with the given fields. `at` is in epoch milliseconds. */
export async function seed(
  sink,
  records,
  { instance = "default", secretKey = SECRET_KEY, previousKeys } = {},
) {
  const keys = keySource({ secretKey, previousKeys }, sink, true);
  const store = sink.openStore({ instance, capacity: Infinity, createSealed: true, keys });
  const drafts = records.map(({ at, principal_id, headers, request_id, path, target, details, ...fields }) =>
    toDraft(
      {
        ...newStamp(at),
        v: 2,
        instance_id: instance,
        kind: "request",
        action: "order.read",
        outcome: "success",
        severity: "info",
        method: "GET",
        ...fields,
      },
      { principal_id, headers, request_id },
      { path, target, details },
    ),
  );
  await store.ledger.commit({ drafts, resent: false, steps: [] });
  await store.close();
}

export const many = (count) => Array.from({ length: count }, (_, n) => ({ principal_id: `user-${n}` }));

/** Every file's bytes and time of change. */
export function fingerprint(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => {
      const file = join(folder, name);
      return [name, statSync(file).mtimeMs, createHash("sha256").update(readFileSync(file)).digest("hex")];
    });
}

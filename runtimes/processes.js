import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const WAIT_MS = 20_000;
const program = (name) => join(import.meta.dirname, "node_modules/.bin", name);
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SEALTRAIL_"));
const baseEnv = {
  ...Object.fromEntries(inherited),
  NO_COLOR: "1",
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
};

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "sealtrail-runtime-"));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Gives the first truthy result of `look`, or fails with what `describe` says. */
export async function waitFor(look, describe) {
  const deadline = performance.now() + WAIT_MS;
  while (!look()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting. ${describe()}`);
    await sleep(20);
  }
  return look();
}

/** Starts an installed program, which is killed when the test ends. `output` has both of its streams. */
export function start(test, [name, ...args], env = {}) {
  const child = spawn(program(name), args, { cwd: import.meta.dirname, env: { ...baseEnv, ...env } });
  test.after(() => child.kill("SIGKILL"));
  const started = { child, output: "", ended: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      started.output += text;
    });
  }
  return started;
}

/** Runs the `sealtrail` command on Node, and gives the objects that it prints. */
export function sealtrail(args, { env, input }) {
  const options = { env: { ...baseEnv, ...env }, input, encoding: "utf8", maxBuffer: 2 ** 26 };
  const { status, stdout, stderr } = spawnSync(program("sealtrail"), [...args, "--json"], options);
  if (status !== 0) throw new Error(`sealtrail ${args[0]} exited with ${status}.\n${stdout}${stderr}`);
  return parseLines(stdout);
}

export function parseLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const START_MS = 300_000;

/** Runs a server in a throwaway folder until `isReady` says yes. Gives the function that ends it and removes the folder. */
export async function startServer(program, args, options, isReady) {
  const child = spawn(program, args, options);
  const ended = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => (output = (output + text).slice(-4000)));
  async function stop() {
    child.kill("SIGKILL");
    await ended;
    rmSync(options.cwd, { recursive: true, force: true, maxRetries: 3 });
  }
  for (const deadline = Date.now() + START_MS; !(await isReady().catch(() => false)); await sleep(500)) {
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${program} did not start:\n${output}`);
  }
  return stop;
}

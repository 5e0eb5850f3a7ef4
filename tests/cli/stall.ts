import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { CLI } from "./run.ts";

/** Starts the command with a reader that stalls at the first output. Gives the function that reads it to its end. */
export async function stallReader({ cwd, env }, line) {
  const options = { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(process.execPath, [CLI, ...line.split(" ")], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "readable");
  return async () => {
    expect(child.exitCode, "the output must not fit in the pipe").toBe(null);
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
    return { code, stdout };
  };
}

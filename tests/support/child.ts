import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { onTestFinished } from "vitest";
import { bundleImport } from "../../scripts/bundle-import.ts";

const tests = fileURLToPath(new URL("..", import.meta.url));
const programs = `${tests}node_modules/.cache/programs`;

/** Builds a program, with Sealtrail's current source inside it, and gives the path that Node can run. */
export async function buildProgram(source) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: tests, loader: "ts" },
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    plugins: [bundleImport],
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
  const path = `${programs}/${createHash("sha256").update(outputFiles[0].contents).digest("hex")}.mjs`;
  mkdirSync(programs, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, outputFiles[0].contents);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Starts a built program. It is killed when the test ends. `wrapper` is a command to run Node under. */
export function startProgram(path, { args = [], env = {}, wrapper = [], ...options } = {}) {
  const [command, ...rest] = [...wrapper, process.execPath, path, ...args];
  const child = spawn(command, rest, { env: { ...process.env, ...env }, ...options });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    child,
    output,
    ended: once(child, "close").then(([code, signal]) => ({ code, signal, ...output })),
    async nextLine() {
      const { value, done } = await lines.next();
      if (done) throw new Error(`The program ended early:\n${output.stderr}`);
      return value;
    },
  };
}

export const runProgram = (path, options) => startProgram(path, options).ended;

import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

export const checkout = join(import.meta.dirname, "../..");

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The tarballs in a folder, by the name of their package. */
export function tarballsIn(folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".tgz"));
  const nameOf = (file) => file.replace(/-\d.*/, "").replace("sealtrail-", "@sealtrail/");
  return Object.fromEntries(files.map((file) => [nameOf(file), join(folder, file)]));
}

/** The arguments with which `npx` runs the workspace's version of pnpm. */
export const PNPM = ["-y", readManifest(checkout).packageManager];

/** A user's shell, with this Node first: nothing in it leads back to the checkout. */
export function userEnvironment(node = process.execPath) {
  const inherited = /^(SEALTRAIL_|VITEST|NODE_(PATH|ENV)$|npm_(package|lifecycle|config_(\w+_)?prefix))/;
  const kept = Object.entries(process.env).filter(([name]) => !inherited.test(name));
  const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.endsWith(".bin"));
  return { ...Object.fromEntries(kept), PATH: [dirname(node), ...folders].join(delimiter) };
}

/** Rejects, with all that the command printed, unless it succeeds. */
export async function run(cwd, [command, ...args], node) {
  try {
    return await promisify(execFile)(command, args, { cwd, env: userEnvironment(node), timeout: 600_000 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

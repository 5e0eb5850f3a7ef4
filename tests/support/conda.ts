import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

// Under root, PostgreSQL runs as another user, who cannot enter root's home folder.
const caches =
  process.getuid?.() === 0 ? "/var/cache" : process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const cache = join(caches, "sealtrail-tests");

/** The `bin` folder of a conda-forge package such as `nodejs=24`, which micromamba installs on first use. */
export async function condaBin(spec) {
  const prefix = join(cache, spec.replace(/[^\w.]+/g, "-"));
  // An install that was cut short leaves the folder without this file.
  const complete = join(prefix, ".complete");
  if (!existsSync(complete)) {
    await rm(prefix, { recursive: true, force: true });
    await promisify(execFile)("micromamba", ["create", "-yq", "-p", prefix, "-c", "conda-forge", spec]);
    writeFileSync(complete, "");
  }
  return join(prefix, "bin");
}

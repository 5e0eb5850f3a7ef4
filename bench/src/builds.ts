import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Which build of Sealtrail: this checkout's, or the one that `--baseline` names. */
export interface Build {
  baseline?: boolean;
}

const packageOf = ({ baseline }: Build): string => (baseline ? "sealtrail-baseline" : "sealtrail");

/** A copy, as an install makes. Through a link, Sealtrail would load a second copy of each framework. */
export function install(build: Build, source: string, modules: string): void {
  if (!existsSync(join(source, "dist/index.js")))
    throw new Error(`Sealtrail is not built in ${source}. Run there: npm run build`);
  const target = join(modules, packageOf(build));
  rmSync(target, { recursive: true, force: true });
  for (const entry of ["package.json", "dist"]) {
    cpSync(join(source, entry), join(target, entry), { recursive: true });
  }
}

interface Entries {
  "": typeof import("sealtrail");
  "/express": typeof import("sealtrail/express");
  "/fastify": typeof import("sealtrail/fastify");
  "/hono": typeof import("sealtrail/hono");
  "/postgres": typeof import("sealtrail/postgres");
  "/internal": typeof import("sealtrail/internal");
  /** Where 0.1 has what is now in `/internal`. */
  "/store": Entries["/internal"];
}

/** On demand, so that a process holds only the build that it measures. */
export function load<Entry extends keyof Entries>(build: Build, entry: Entry): Promise<Entries[Entry]> {
  return import(packageOf(build) + entry);
}

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { shortHash } from "./folder.ts";

/** The program's package name and its path in that package, which stay the same from release to release. */
function programName(): string {
  const entry = process.argv[1] ?? process.cwd();
  for (let folder = dirname(entry); folder !== dirname(folder); folder = dirname(folder)) {
    const manifest = join(folder, "package.json");
    const name = existsSync(manifest) && /"name"\s*:\s*"([^"]+)"/.exec(readFileSync(manifest, "utf8"))?.[1];
    if (name) return `${name} ${relative(folder, entry)}`;
  }
  return entry;
}

/** A `spoolName` for a sink that has none, from the program and from what tells its sinks apart. */
export function defaultSinkName(kind: "custom" | "stream", features: string): string {
  return `${kind}-${shortHash(`${programName()}\n${features}`)}`;
}

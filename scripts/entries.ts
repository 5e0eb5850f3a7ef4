import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const packages = fileURLToPath(new URL("../packages", import.meta.url));

export const PACKAGES: readonly string[] = readdirSync(packages);

/** Each file at the top of core's source is an entry. Any other library has one, its `index.ts`. */
export function entriesOf(name: string): Record<string, string> {
  const files = readdirSync(join(packages, name, "src"));
  const entries = files.filter((file) => (name === "core" ? file.endsWith(".ts") : file === "index.ts"));
  return Object.fromEntries(entries.map((file) => [basename(file, ".ts"), `packages/${name}/src/${file}`]));
}

/** The entries of `sealtrail`: core's own, and every other library under its folder's name. */
export const ROOT_ENTRIES: Record<string, string> = Object.fromEntries(
  PACKAGES.flatMap((name) =>
    Object.entries(entriesOf(name)).map(([entry, file]) => [name === "core" ? entry : name, file]),
  ),
);

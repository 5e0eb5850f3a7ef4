import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/**
 * Copies the built ES modules into `dist/cjs`, file for file, for loaders such as Jest's whose `require`
 * cannot load an ES module. Node and bundlers never read it: the `module-sync`, `module` and `bun`
 * conditions give `require` the same files as `import`, so a process has one copy of core.
 */
export async function writeCommonJs(dist: string, entries: readonly string[]): Promise<void> {
  if (entries.length === 0) return;
  const outdir = join(dist, "cjs");
  const modules = readdirSync(dist).filter((file) => file.endsWith(".js") && file !== "cli.js");
  await build({
    entryPoints: modules.map((file) => join(dist, file)),
    outdir,
    format: "cjs",
    platform: "node",
    // Jest has no import() without a flag.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename" },
  });
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  // One set of declarations, so that declared actions and the frameworks' added fields hold in both formats.
  for (const entry of entries)
    writeFileSync(join(outdir, `${entry}.d.ts`), `export * from "../${entry}.js";\n`);
}

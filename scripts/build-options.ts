import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";
import { bundleImport } from "./bundle-import.ts";
import { writeCommonJs } from "./commonjs.ts";

/** Zod is built in because its own files take longer to load than Sealtrail. No declaration may name it. */
export const BUILT_INTO_CORE: readonly string[] = ["zod"];
export const BUILT_INTO_PORTAL: readonly string[] = ["preact"];
export const BUILT_INTO_TRPC: readonly string[] = ["fzstd"];

export interface Build {
  /** The package's folder. */
  folder: string;
  /** Entries that are imported, and so get types. */
  library: Record<string, string>;
  commands?: Record<string, string>;
  /** Packages whose code ends up in the output, so that their licences must too. */
  builtIn: readonly string[];
  external?: RegExp[];
}

function writeLicences(folder: string, builtIn: readonly string[]): void {
  const texts = builtIn.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
  if (texts.length > 0) writeFileSync(join(folder, "dist/THIRD-PARTY-LICENSES"), texts.join("\n\n"));
}

/** esbuild leaves other characters in patterns and comments. With a single one, a file takes much longer to load. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function buildOptions({ folder, library, commands, builtIn, external }: Build): Options {
  const outDir = join(folder, "dist");
  // tsup's own `clean` runs again when its slower build of types starts, and would delete those of dist/cjs.
  rmSync(outDir, { recursive: true, force: true });
  return {
    entry: { ...library, ...commands },
    // `npm run typecheck` checks the source once; this would do so again for each package.
    dts: Object.keys(library).length > 0 && { entry: library, compilerOptions: { noCheck: true } },
    outDir,
    format: "esm",
    target: "node20",
    silent: true,
    removeNodeProtocol: false,
    external,
    noExternal: [...BUILT_INTO_CORE],
    esbuildPlugins: [bundleImport],
    plugins: [{ name: "ascii", renderChunk: (code) => ({ code: toAscii(code) }) }],
    async onSuccess(): Promise<void> {
      writeLicences(folder, builtIn);
      await writeCommonJs(outDir, Object.keys(library));
    },
  };
}

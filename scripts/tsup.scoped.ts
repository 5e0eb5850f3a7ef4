import { defineConfig, type Options } from "tsup";
import { BUILT_INTO_CORE, BUILT_INTO_VIEWER, type Build, buildOptions } from "./build-options.ts";

function scoped(name: string, entries: readonly string[], more: Partial<Build> = {}): Options {
  const folder = `packages/${name}`;
  const library = Object.fromEntries(entries.map((entry) => [entry, `${folder}/src/${entry}.ts`]));
  return buildOptions({ folder, library, builtIn: [], external: [/^@sealtrail\//], ...more });
}

// The `@sealtrail/*` packages, each of which takes core as a peer.
export default defineConfig([
  scoped("core", ["index", "adapter", "store", "internal"], { builtIn: BUILT_INTO_CORE }),
  ...["hono", "fastify", "express", "testing"].map((name) => scoped(name, ["index"])),
  scoped("postgres", ["index"], { builtIn: BUILT_INTO_CORE }),
  scoped("cli", [], {
    commands: { cli: "packages/cli/src/cli.ts" },
    builtIn: BUILT_INTO_VIEWER,
  }),
]);

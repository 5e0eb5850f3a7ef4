import { defineConfig } from "tsup";
import {
  BUILT_INTO_CORE,
  BUILT_INTO_PORTAL,
  BUILT_INTO_TRPC,
  buildOptions,
} from "./scripts/build-options.ts";
import { ROOT_ENTRIES } from "./scripts/entries.ts";

// The `sealtrail` package: every workspace package as a subpath, sharing one copy of core.
export default defineConfig(
  buildOptions({
    folder: ".",
    library: ROOT_ENTRIES,
    commands: { cli: "packages/cli/src/cli.ts" },
    builtIn: [...BUILT_INTO_CORE, ...BUILT_INTO_PORTAL, ...BUILT_INTO_TRPC],
  }),
);

import { defineConfig } from "tsup";
import { BUILT_INTO_CORE, BUILT_INTO_VIEWER, buildOptions } from "./scripts/build-options.ts";

// The `sealtrail` package: every workspace package as a subpath, sharing one copy of core.
export default defineConfig(
  buildOptions({
    folder: ".",
    library: {
      index: "packages/core/src/index.ts",
      adapter: "packages/core/src/adapter.ts",
      store: "packages/core/src/store.ts",
      internal: "packages/core/src/internal.ts",
      hono: "packages/hono/src/index.ts",
      fastify: "packages/fastify/src/index.ts",
      express: "packages/express/src/index.ts",
      postgres: "packages/postgres/src/index.ts",
      testing: "packages/testing/src/index.ts",
    },
    commands: { cli: "packages/cli/src/cli.ts" },
    builtIn: [...BUILT_INTO_CORE, ...BUILT_INTO_VIEWER],
  }),
);

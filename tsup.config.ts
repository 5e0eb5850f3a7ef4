import { defineConfig, type Options } from "tsup";
import { bundleImport } from "./scripts/bundle-import.ts";

const library: Record<string, string> = {
  index: "packages/core/src/index.ts",
  adapter: "packages/core/src/adapter.ts",
  store: "packages/core/src/store.ts",
  hono: "packages/hono/src/index.ts",
  fastify: "packages/fastify/src/index.ts",
  express: "packages/express/src/index.ts",
  postgres: "packages/postgres/src/index.ts",
  testing: "packages/testing/src/index.ts",
};

const shared: Options = {
  format: "esm",
  target: "node20",
  // Its own files take longer to load than the whole of Sealtrail.
  noExternal: ["zod"],
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  esbuildPlugins: [bundleImport],
};

export default defineConfig({
  ...shared,
  entry: { ...library, cli: "packages/cli/src/cli.ts" },
  dts: { entry: library },
});

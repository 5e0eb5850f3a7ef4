import { defineConfig } from "tsup";
import {
  BUILT_INTO_CORE,
  BUILT_INTO_PORTAL,
  BUILT_INTO_TRPC,
  type Build,
  buildOptions,
} from "./build-options.ts";
import { entriesOf, PACKAGES } from "./entries.ts";

const PARTICULARS: Record<string, Partial<Build>> = {
  core: { builtIn: BUILT_INTO_CORE },
  postgres: { builtIn: BUILT_INTO_CORE },
  portal: { builtIn: BUILT_INTO_PORTAL },
  trpc: { builtIn: BUILT_INTO_TRPC },
  cli: { commands: { cli: "packages/cli/src/cli.ts" } },
};

// The `@sealtrail/*` packages, each of which takes core as a peer.
export default defineConfig(
  PACKAGES.map((name) =>
    buildOptions({
      folder: `packages/${name}`,
      library: entriesOf(name),
      builtIn: [],
      external: [/^@sealtrail\//],
      ...PARTICULARS[name],
    }),
  ),
);

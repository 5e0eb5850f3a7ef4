import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BUNDLE_SUFFIX, bundleAsText } from "../scripts/bundle-import.ts";
import { ROOT_ENTRIES } from "../scripts/entries.ts";
import { skipReporter } from "./support/skip-reporter.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
// `npm test` runs against the build, which loads several times as fast. Coverage needs the source.
const isBuilt = process.argv.includes("--mode=built");
const entries = Object.entries(ROOT_ENTRIES).flatMap(([entry, file]) => {
  const subpath = entry === "index" ? "" : `/${entry}`;
  const scoped = file.startsWith("packages/core/") ? `@sealtrail/core${subpath}` : `@sealtrail${subpath}`;
  return {
    find: new RegExp(`^(sealtrail${subpath}|${scoped})$`),
    replacement: root + (isBuilt ? `dist/${entry}.js` : file),
  };
});

// Tests must never find the store or the key that a developer's shell names.
for (const name of Object.keys(process.env)) {
  if (/^SEALTRAIL_(?!TEST_|DRILL)/.test(name)) delete process.env[name];
}

/** Large inputs, and the adapter suite on each framework's second line. `npm run test:release` runs them. */
export const SLOW_TESTS = [
  "tests/adapters/{express4,hono5,nest-fastify}.test.ts",
  "tests/evidence/large.test.ts",
];

export default defineConfig({
  root,
  plugins: [
    {
      name: "bundle-import",
      enforce: "pre",
      // Vite would otherwise treat `x.css?bundle` as a style sheet.
      resolveId: (id, importer) =>
        BUNDLE_SUFFIX.test(id) ? `\0${fileURLToPath(new URL(id, `file://${importer}`))}.bundle` : null,
      load: (id) => (/^\0.*\.bundle$/.test(id) ? bundleAsText(id.slice(1, -".bundle".length)) : null),
    },
  ],
  resolve: { alias: entries },
  test: {
    include: ["tests/**/*.test.ts"],
    exclude: ["**/node_modules/**", "tests/install/**", "tests/release/**", ...SLOW_TESTS],
    // Tests start servers, threads and processes of their own, which need a core too, but they also wait a lot.
    maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
    server: { deps: { external: [new RegExp(`^${root.replace(/\W/g, "\\$&")}dist/`)] } },
    reporters: ["default", skipReporter],
    coverage: {
      include: ["packages/core/src/**/*.ts"],
      reporter: [["text", { skipFull: true }], "html"],
      reportOnFailure: true,
      thresholds: { lines: 95 },
    },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

import { defineConfig } from "vitest/config";
import { skipReporter } from "../support/skip-reporter.ts";

const SCOPED = ["installs.test.ts", "tarballs.test.ts"];
const timeouts = { testTimeout: 600_000, hookTimeout: 600_000 };

// npm run test:install. These tests need the package registry, so `npm test` leaves them out.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../node_modules/.cache/install",
  test: {
    globalSetup: "pack.ts",
    reporters: ["verbose", skipReporter],
    maxWorkers: 2,
    // The scoped packages take a minute to build, so only a run that installs them packs them.
    projects: [
      { test: { name: "root", include: ["*.test.ts"], exclude: SCOPED, ...timeouts } },
      { test: { name: "scoped", include: SCOPED, globalSetup: "pack-scoped.ts", ...timeouts } },
    ],
  },
});

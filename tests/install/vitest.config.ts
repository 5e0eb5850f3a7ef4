import { defineConfig } from "vitest/config";
import { skipReporter } from "../support/skip-reporter.ts";

const SCOPED = ["installs.test.ts", "tarballs.test.ts"];
const shared = { globalSetup: "pack.ts", testTimeout: 600_000, hookTimeout: 600_000 };

// npm run test:install. These tests need the package registry, so `npm test` leaves them out.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../node_modules/.cache/install",
  test: {
    reporters: ["verbose", skipReporter],
    maxWorkers: 2,
    projects: [
      { test: { name: "root", include: ["*.test.ts"], exclude: SCOPED, ...shared } },
      { test: { name: "scoped", include: SCOPED, ...shared } },
    ],
  },
});

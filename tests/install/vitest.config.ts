import { defineConfig } from "vitest/config";

// npm run test:install. These tests need the package registry, so `npm test` leaves them out.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../node_modules/.cache/install",
  test: {
    globalSetup: "pack.ts",
    reporters: "verbose",
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

import { defineConfig } from "vitest/config";
import base, { SLOW_TESTS } from "../vitest.config.ts";

// npm run test:release. These tests need heavy servers, big installs or minutes, so `npm test` leaves them out.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["tests/release/**/*.test.ts", ...SLOW_TESTS],
    exclude: ["**/node_modules/**"],
    maxWorkers: 1,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

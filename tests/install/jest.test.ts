import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { FRAMEWORKS, NODES, newProject, tarballs } from "./project.ts";
import { checkout, run } from "./run.ts";

const TOOLS = ["jest@29", "ts-jest@29", "typescript@5", "supertest@7", "connect-timeout@1"];
/** The spec loads every built file, and these are what the adapters import. */
const PEERS = ["@nestjs/common@11", "@nestjs/core@11", "@trpc/server@11", "graphql@16"];
const TYPES = ["@types/jest@29", "@types/node@22", "@types/supertest@6"];

describePostgres("a CommonJS app that is tested with Jest 29 and ts-jest", (postgres) => {
  let folder = "";

  beforeAll(async () => {
    folder = await newProject("npm", [
      tarballs.sealtrail,
      ...Object.values(FRAMEWORKS).flat(),
      ...PEERS,
      ...TOOLS,
      ...TYPES,
    ]);
    cpSync(join(import.meta.dirname, "apps/jest"), folder, { recursive: true });
    const compilerOptions = { module: "commonjs", target: "es2022", strict: true, esModuleInterop: true };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    await build({
      entryPoints: [join(checkout, "tests/adapters/build-express.ts")],
      format: "cjs",
      outdir: folder,
    });
  });

  for (const { node, major } of NODES) {
    it.each(["app.spec.ts", "suites.spec.js"])(`passes %s on Node ${major}`, async (file) => {
      rmSync(join(folder, ".audit"), { recursive: true, force: true });
      const database = ["env", `DATABASE_URL=${postgres.url}`, `DATABASE_SCHEMA=${postgres.newSchema()}`];
      const jest = ["node_modules/.bin/jest", "--preset=ts-jest", "--testTimeout=60000", "--json", file];
      const { stdout, stderr } = await run(folder, [...database, ...jest], node);
      const { numPassedTests, numTotalTests } = JSON.parse(stdout);
      expect(numPassedTests).toBe(Math.max(numTotalTests, 1));
      expect(stderr).not.toMatch(/did not exit|torn down/);
    });
  }

  it("meets no import(), which Jest refuses", () => {
    const built = join(folder, "node_modules/sealtrail/dist/cjs");
    const hasImport = (file) => /\bimport\("/.test(readFileSync(join(built, file), "utf8"));
    expect(readdirSync(built).filter(hasImport)).toEqual([]);
  });
});

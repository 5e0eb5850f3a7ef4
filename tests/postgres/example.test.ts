import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildProgram, runProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { scratchFolder } from "../support/scratch.ts";

describePostgres("examples/postgres-cluster", (postgres) => {
  it("records two processes in one trail, verifies it and ends", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    for (const name of ["main.js", "app.js"]) {
      copyFileSync(await buildProgram(`import "../examples/postgres-cluster/${name}";`), join(folder, name));
    }
    const env = { DATABASE_URL: postgres.url, AUDIT_SCHEMA: postgres.newSchema() };
    const { code, stdout, stderr } = await runProgram(join(folder, "main.js"), { env, cwd: folder });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/u_1.*POST \/payouts.*201/);
    expect(stdout).toMatch(/u_2.*POST \/payouts.*201/);
    // Two that meet in the first pair of chains may both leave it.
    expect(stdout).toMatch(/Verified 13 records in [2-6] chains/);
  });
});

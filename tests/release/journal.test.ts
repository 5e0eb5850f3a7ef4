import { join } from "node:path";
import { expect, test } from "vitest";
import { defineDrills } from "../journal/drill.ts";
import { buildProgram, runProgram } from "../support/child.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";

defineDrills(50);

test("a million calls of log() in one synchronous loop are all stored, in under 200 MB", async () => {
  const program = await buildProgram(`
    import { createAuditService } from "sealtrail";
    const service = createAuditService();
    for (let n = 0; n < 1_000_000; n++) service.log({ action: "job.ran", principal_id: "u_" + (n % 1000), details: { n } });
    process.on("exit", () => console.log(process.resourceUsage().maxRSS * 1024));`);
  const folder = scratchFolder();
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const { code, stdout, stderr } = await runProgram(program, { env });
  expect([code, stderr]).toEqual([0, ""]);
  const counting = "SELECT count(*) AS count FROM audit_records WHERE action = 'job.ran'";
  expect(runSql(join(folder, "audit.db"), counting)[0].count).toBe(1_000_000);
  expect(Number(stdout)).toBeLessThan(200e6);
});

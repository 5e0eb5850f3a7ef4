import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProgram, runProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";

test("the manual's readiness check keeps a process in service while its store is down", async () => {
  const page = readFileSync(new URL("../../docs/guides/monitoring.md", import.meta.url), "utf8");
  const program = await buildProgram(`${/```ts\n([^`]*"\/ready"[^`]*)```/.exec(page)[1]}
    const ready = async () => console.log(audit.service.health().status, (await app.request("/ready")).status);
    while (audit.service.health().ok) await new Promise((resolve) => setTimeout(resolve, 10));
    await ready();
    await audit.service.close({ timeoutMs: 10 });
    await ready();`);
  const folder = scratchFolder();
  writeFileSync(join(folder, "audit.db"), "not a database ".repeat(100));
  const { stdout } = await runProgram(program, {
    env: { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY },
  });
  expect(stdout).toBe("failing 200\nclosed 503\n");
});

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

const PROGRAM = `
import type { AuditService } from "sealtrail";
import type { AuditContext } from "sealtrail/adapter";
declare module "sealtrail" {
  interface AuditActions {
    "payout.approved": { amount: number };
    "user.logged_out": undefined;
  }
}
declare const service: AuditService;
declare const audit: AuditContext;
service.log({ action: "payout.approved", details: { amount: 5 }, principal_id: 7 });
service.log({ action: "user.logged_out", before: { a: 1 }, after: { a: 2 } });
audit.log({ action: "payout.approved", details: { amount: 5 }, target: { type: "payout", id: 1 } });
audit.set({ action: "payout.approved", details: { amount: 5 } });
service.log({ action: "payout.aproved", details: { amount: 5 } }); // wrong
service.log({ action: "payout.approved" }); // wrong
service.log({ action: "payout.approved", details: { amount: "5" } }); // wrong
service.log({ action: "payout.approved", details: { amount: 5, extra: 1 } }); // wrong
service.log({ action: "user.logged_out", details: { amount: 5 } }); // wrong
service.log({ action: "user.logged_out", outcome: "ok" }); // wrong
audit.log({ action: "nothing.declared" }); // wrong
audit.log({ action: "user.logged_out", principal_id: "someone" }); // wrong
audit.set({ action: "nothing.declared" }); // wrong
`;

test("once an app declares its actions, exactly the wrong names and shapes fail to compile", () => {
  const folder = scratchFolder();
  const config = {
    extends: join(root, "tsconfig.json"),
    compilerOptions: { typeRoots: [join(root, "node_modules/@types")] },
    include: ["app.ts"],
  };
  writeFileSync(join(folder, "app.ts"), PROGRAM);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  const lines = PROGRAM.split("\n");
  const failed = [...stdout.matchAll(/^app\.ts\((\d+),/gm)].map(([, line]) => lines[line - 1]);
  expect(failed, stdout).toEqual(lines.filter((line) => line.endsWith("// wrong")));
});

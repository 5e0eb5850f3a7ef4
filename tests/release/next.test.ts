import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import pack from "../install/pack.ts";
import { run, tarballsIn } from "../install/run.ts";
import { runProgram, startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

const TOKEN = "xQ7dummy";
const APP = {
  "package.json": '{ "name": "app", "private": true, "type": "module" }',
  "next.config.js": 'export default { serverExternalPackages: ["sealtrail"] };',
  "audit.js": `
    import { auditFetch } from "sealtrail/fetch";
    export const audited = auditFetch({ recordRequestBody: true });`,
  "app/payouts/route.js": `
    import { auditGate, auditOf } from "sealtrail/fetch";
    import { audited } from "../../audit.js";
    const pay = auditGate(async (request) => Response.json(await request.json(), { status: 201 }));
    export const POST = audited((request) => {
      auditOf(request).identify(request.headers.get("x-user"));
      return pay(request);
    }, { route: "/payouts" });`,
  "app/things/[token]/route.js": `
    import { notFound, redirect } from "next/navigation";
    import { audited } from "../../../audit.js";
    export const GET = audited(() => redirect("/home;1"));
    export const PUT = audited(() => notFound());
    export const DELETE = audited(() => { throw new RangeError(); });`,
};

it("a Next.js app, built with the packed package, records to the default store", async () => {
  vi.stubEnv("NEXT_TELEMETRY_DISABLED", "1");
  const packed = {};
  onTestFinished(await pack({ name: "next", provide: (_name, value) => Object.assign(packed, value) }));
  const cwd = scratchFolder();
  for (const [file, text] of Object.entries(APP)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  await run(cwd, [
    "npm",
    "install",
    tarballsIn(packed.source).sealtrail,
    "next@16",
    "react@19",
    "react-dom@19",
  ]);

  const next = join(cwd, "node_modules/next/dist/bin/next");
  const built = await runProgram(next, { cwd, args: ["build"] });
  expect(built.code, built.stdout + built.stderr).toBe(0);
  const { output } = startProgram(next, { cwd, args: ["start", "--hostname", "127.0.0.1", "--port", "0"] });
  await vi.waitFor(() => expect(output.stdout).toContain("Ready"), 60_000);
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout);

  const headers = { "x-user": "u_1", "x-forwarded-for": "192.0.2.7", "content-type": "application/json" };
  const body = JSON.stringify({ amount: 5, password: TOKEN });
  const paid = await fetch(`${origin}/payouts`, { method: "POST", headers, body });
  expect([paid.status, paid.headers.get("audit-status"), await paid.text()]).toEqual([201, "complete", body]);
  const statuses = [];
  for (const method of ["GET", "PUT", "DELETE"])
    statuses.push((await fetch(`${origin}/things/${TOKEN}`, { method, redirect: "manual" })).status);
  expect(statuses).toEqual([307, 404, 500]);

  const sealtrail = async (...args) =>
    (await run(cwd, ["npx", "--no", "sealtrail", ...args, "--json"])).stdout;
  const path = "/things/[REDACTED]";
  await vi.waitFor(async () => {
    const lines = (await sealtrail("query", "--kind", "request")).trim().split("\n");
    expect(
      Object.fromEntries(lines.map((line) => JSON.parse(line)).map((record) => [record.action, record])),
    ).toMatchObject({
      "POST /payouts": {
        status: 201,
        principal_id: "u_1",
        ip: "127.0.0.1",
        audit_ref: paid.headers.get("audit-ref"),
        body: { amount: 5, password: "[REDACTED]" },
      },
      GET: { path, status: 307, outcome: "success" },
      PUT: { path, status: 404, outcome: "failure" },
      DELETE: { path, status: 500, error: { type: "RangeError" } },
    });
    expect(lines).toHaveLength(4);
  }, 30_000);
  expect(JSON.parse(await sealtrail("verify"))).toMatchObject({ ok: true });
});

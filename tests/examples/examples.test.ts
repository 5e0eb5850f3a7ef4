import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runProgram, startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

// The examples import the built package, which `npm test` builds first.
const examples = join(import.meta.dirname, "../../examples");

it("the demo records on each framework, verifies, and catches the edit", async () => {
  const cwd = scratchFolder();
  const env = { SEALTRAIL_DIR: join(cwd, "real"), SEALTRAIL_SECRET_KEY: "too short to be taken" };
  const { code, stdout, stderr } = await runProgram(join(examples, "demo.js"), { cwd, env });
  expect(code, stderr).toBe(0);

  const [, traffic, trail, verified, edited, , portal] = stdout.split(/^== .*\n/m);
  expect(traffic.trim().split("\n")).toEqual(
    ["hono", "fastify", "express"].map((name) => `${name} answered 200, 200, 201, 401`),
  );
  for (const row of [/u_1.*user\.updated/g, /u_2.*POST \/payouts.*201/g, /POST \/payouts.*401/g])
    expect(trail.match(row), `${row}`).toHaveLength(3);
  expect(trail).toContain("nowhere in the store's bytes");
  expect(verified).toMatch(/ 27 records/);
  expect(edited).toMatch(/1 problem.*edited: Record 5 of trail:default/s);
  expect(portal).toMatch(/^node .*saas.main\.js$/m);
  expect(existsSync(env.SEALTRAIL_DIR)).toBe(false);
});

it("the gateway example resolves the reference of each hop", async () => {
  const cwd = scratchFolder();
  const { code, stdout, stderr } = await runProgram(join(examples, "gateway.js"), { cwd });
  expect(code, stderr).toBe(0);
  const [gateway, leaf, ...more] = stdout.trim().split("\n");
  expect(gateway).toMatch(/^gateway edge \S+ payout\.forward success$/);
  expect(leaf).toMatch(/^leaf payments \S+ payout\.create success$/);
  expect(more).toEqual([]);
});

it("the app with two tenants shows each admin a month of their own log, and support's part in it", async () => {
  const app = startProgram(join(examples, "saas/main.js"), { cwd: scratchFolder(), env: { PORT: "0" } });
  const origin = await app.nextLine();
  async function post(path, cookie = "", form = {}) {
    const init = {
      method: "POST",
      headers: { cookie, origin },
      body: new URLSearchParams(form),
      redirect: "manual",
    };
    return (await fetch(origin + path, init)).headers.get("set-cookie")?.split(";")[0];
  }
  const read = (cookie) => fetch(`${origin}/settings/audit/api/records?limit=1000`, { headers: { cookie } });

  await post("/members/u_2/role", await post("/act-as/u_1", await post("/sign-in/s_1")), { role: "admin" });
  const { records } = await (await read(await post("/sign-in/u_1"))).json();
  expect(records.slice(0, 3)).toMatchObject([
    { action: "user.signed_in", principal_name: "Alice" },
    { action: "member.role_changed", via: { type: "support" }, details: { after: { role: "admin" } } },
    { action: "support.session_started", principal_name: "Alice", via: { type: "support" } },
  ]);
  expect(Date.now() - Date.parse(records.at(-1).time)).toBeGreaterThan(27 * 86_400_000);
  expect(JSON.stringify(records)).not.toMatch(/globex|Dave|s_1/);
  expect([(await read(await post("/sign-in/u_3"))).status, (await read("")).status]).toEqual([403, 401]);
});

it("leaves no example without a test", () => {
  const tested = {
    here: ["demo.js", "gateway.js", "saas"],
    byTheDemo: ["hono.js", "fastify.js", "express.js", "users.js"],
    withPostgres: ["postgres-cluster"],
    inAdapters: ["trpc.js", "graphql.js", "fetch.js", "nest"],
  };
  const found = readdirSync(examples).filter((name) => !/^(\.|node_modules|package\.json|README)/.test(name));
  expect(found.sort()).toEqual(Object.values(tested).flat().sort());
});

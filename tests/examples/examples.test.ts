import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

// The examples import the built package, which `npm test` builds first.
const examples = join(import.meta.dirname, "../../examples");

it("the demo records on each framework, verifies, and catches the edit", async () => {
  const cwd = scratchFolder();
  const env = { SEALTRAIL_DIR: join(cwd, "real"), SEALTRAIL_SECRET_KEY: "too short to be taken" };
  const { code, stdout, stderr } = await runProgram(join(examples, "demo.js"), { cwd, env });
  expect(code, stderr).toBe(0);

  const [, traffic, trail, verified, edited] = stdout.split(/^== .*\n/m);
  expect(traffic.trim().split("\n")).toEqual(
    ["hono", "fastify", "express"].map((name) => `${name} answered 200, 200, 201, 401`),
  );
  for (const row of [/u_1.*user\.updated/g, /u_2.*POST \/payouts.*201/g, /POST \/payouts.*401/g])
    expect(trail.match(row), `${row}`).toHaveLength(3);
  expect(trail).toContain("nowhere in the store's bytes");
  expect(verified).toMatch(/ 27 records/);
  expect(edited).toMatch(/trail:default.*actor/s);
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

it("leaves no example without a test", () => {
  const tested = {
    here: ["demo.js", "gateway.js"],
    byTheDemo: ["hono.js", "fastify.js", "express.js", "users.js"],
    withPostgres: ["postgres-cluster"],
  };
  const found = readdirSync(examples).filter((name) => !/^(\.|node_modules|package\.json|README)/.test(name));
  expect(found.sort()).toEqual(Object.values(tested).flat().sort());
});

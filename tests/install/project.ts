import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { PNPM, run, tarballsIn } from "./run.ts";

export const { work, source } = inject("packed");
export const tarballs = tarballsIn(source);

function describeNode(node) {
  const versions = JSON.parse(
    execFileSync(node, ["-p", "JSON.stringify(process.versions)"], { encoding: "utf8" }),
  );
  const needsDriver = (versions.sqlite ?? "0").localeCompare("3.51.3", "en", { numeric: true }) < 0;
  return { node, major: Number.parseInt(versions.node, 10), needsDriver };
}

/** This Node, and the one whose program `SEALTRAIL_TEST_NODE` names. */
export const NODES = [process.execPath, process.env.SEALTRAIL_TEST_NODE].filter(Boolean).map(describeNode);

/** What an app on each framework installs for itself. */
export const FRAMEWORKS = {
  hono: ["hono@4", "@hono/node-server@1"],
  fastify: ["fastify@5"],
  express: ["express@5", "@types/express@5"],
};

export const DRIVER = "@photostructure/sqlite@1.2";

/** The commands that docs/reference/runtimes.md gives. */
export const MANAGERS = {
  npm: { add: ["npm", "install"], exec: ["npx", "--no"] },
  pnpm: {
    add: ["npx", ...PNPM, "add", "--allow-build=@photostructure/sqlite"],
    exec: ["npx", ...PNPM, "exec"],
  },
};

/** An empty folder outside the checkout, and then these packages in it. */
export async function newProject(manager, packages, node) {
  const folder = mkdtempSync(join(work, "app-"));
  writeFileSync(join(folder, "package.json"), '{ "name": "app", "private": true }');
  if (packages.length > 0) await run(folder, [...MANAGERS[manager].add, ...packages], node);
  return folder;
}

/** A file of `apps/`, importing either `sealtrail` or the scoped packages. */
export function appSource(file, { scoped = false } = {}) {
  const text = readFileSync(join(import.meta.dirname, "apps", file), "utf8");
  if (!scoped) return text;
  return text.replaceAll('"sealtrail/', '"@sealtrail/').replaceAll('"sealtrail"', '"@sealtrail/core"');
}

/** Runs one of the apps on a new store, which `sealtrail` (a command line) must then read and verify. */
export async function expectAppToRecord(folder, file, node, sealtrail) {
  rmSync(join(folder, ".audit"), { recursive: true, force: true });
  const { stdout, stderr } = await run(folder, [node, file], node);
  expect(stdout).toBe("200\n");
  expect(stderr).toMatch(/^\[sealtrail\] [^\n]*generated[^\n]*\n$/);

  const queried = await run(folder, [...sealtrail, "query", "--json"], node);
  expect(JSON.parse(queried.stdout)).toMatchObject({
    kind: "request",
    method: "GET",
    route: "/users/:id",
    path: "/users/42",
    query: { token: "[REDACTED]" },
    status: 200,
    response_size: 2,
    ip: "127.0.0.1",
  });
  const verified = await run(folder, [...sealtrail, "verify", "--json"], node);
  expect(JSON.parse(verified.stdout)).toMatchObject({ ok: true, checked: 3 });
}

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { condaBin } from "../support/conda.ts";
import { appSource, FRAMEWORKS, newProject, source, tarballs } from "./project.ts";
import { run } from "./run.ts";

/** The oldest and the newest Node, and between them two whose own SQLite is too old to use. */
const NODES = ["nodejs=20.19", "nodejs=22.13.0", "nodejs=24.4.1", "nodejs>=26"];

const USERS = /user-(pruned|erased|kept)/g;

const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

it.each(NODES)("installs, records, queries, verifies, exports, prunes and erases on %s", async (spec) => {
  const node = join(await condaBin(spec), "node");
  const folder = await newProject("npm", [tarballs.sealtrail, ...FRAMEWORKS.hono], node);
  const sealtrail = async (...args) =>
    (await run(folder, ["node_modules/.bin/sealtrail", ...args], node)).stdout;
  const users = async () =>
    parseLines(await sealtrail("query", "--kind", "request", "--json")).map((record) => record.principal_id);
  const expectIntact = async (...args) =>
    expect(JSON.parse(await sealtrail("verify", "--json", ...args))).toMatchObject({ ok: true });

  // npm drops an optional dependency in silence if it fails to install.
  await run(folder, [node, "-e", 'new (require("@photostructure/sqlite").DatabaseSync)(":memory:")'], node);

  writeFileSync(join(folder, "app.mjs"), appSource("users.js"));
  await run(folder, [node, "app.mjs", "user-pruned"], node);
  const cutoff = new Date().toISOString();
  await run(folder, [node, "app.mjs", "user-erased", "user-kept"], node);
  expect(await users()).toEqual(["user-kept", "user-erased", "user-pruned"]);
  await expectIntact();

  await sealtrail("export", "--output", "trail.ndjson");
  const exported = readFileSync(join(folder, "trail.ndjson"), "utf8");
  expect(exported.match(USERS)).toEqual(["user-pruned", "user-erased", "user-kept"]);
  await expectIntact("--file", "trail.ndjson");

  await sealtrail("prune", "--before", cutoff, "--yes");
  expect(await users()).toEqual(["user-kept", "user-erased"]);
  await expectIntact();

  await sealtrail("subject", "erase", "user-erased", "--yes");
  expect(await users()).toHaveLength(2);
  expect((await sealtrail("export")).match(USERS)).toEqual(["user-kept"]);
  await expectIntact();
});

it("publishes no type that names Zod, which is bundled and so is not installed", () => {
  const dist = join(source, "dist");
  const types = readdirSync(dist).filter((file) => file.endsWith(".d.ts"));
  expect(types).toContain("index.d.ts");
  expect(types.filter((file) => /["']zod["'/]/.test(readFileSync(join(dist, file), "utf8")))).toEqual([]);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { transform } from "esbuild";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import {
  appSource,
  DRIVER,
  expectAppToRecord,
  FRAMEWORKS,
  MANAGERS,
  NODES,
  newProject,
  source,
  tarballs,
} from "./project.ts";
import { checkout, readManifest, run, userEnvironment } from "./run.ts";

const SEALTRAIL = ["node_modules/.bin/sealtrail"];
const TSC = [process.execPath, join(checkout, "node_modules/typescript/bin/tsc")];

const ORIGINS = {
  "the root tarball": () => [tarballs.sealtrail],
  "the scoped tarballs": (framework) => [
    ...["core", framework, "cli", "portal", "postgres", "testing"].map(
      (name) => tarballs[`@sealtrail/${name}`],
    ),
    DRIVER,
  ],
  "a git URL": () => ["--allow-git=root", `git+${pathToFileURL(source)}`],
};

const INSTALLS = [
  ...Object.keys(FRAMEWORKS).flatMap((framework) =>
    Object.keys(MANAGERS).flatMap((manager) => [
      [framework, "the root tarball", manager],
      [framework, "the scoped tarballs", manager],
    ]),
  ),
  ["hono", "a git URL", "npm"],
];

describe.each(INSTALLS)("%s, from %s with %s", (framework, origin, manager) => {
  const scoped = origin === "the scoped tarballs";
  let folder = "";

  beforeAll(async () => {
    const own = [...FRAMEWORKS[framework], "@types/node@22"];
    folder = await newProject(manager, [...ORIGINS[origin](framework), ...own]);
    const app = appSource(`${framework}.js`, { scoped });
    writeFileSync(join(folder, "import.mjs"), app);
    writeFileSync(join(folder, "require.cjs"), (await transform(app, { format: "cjs" })).code);
  });

  it("brings no other framework", () => {
    const installed = readdirSync(join(folder, "node_modules", manager === "pnpm" ? ".pnpm" : ""));
    const names = installed.map((name) => name.split("@")[0]);
    expect(Object.keys(FRAMEWORKS).filter((name) => names.includes(name))).toEqual([framework]);
  });

  for (const { node, major } of NODES) {
    it.each(["import.mjs", "require.cjs"])(`records from %s on Node ${major}`, (file) =>
      expectAppToRecord(folder, file, node, SEALTRAIL),
    );

    it(`serves the viewer on Node ${major}`, async () => {
      await run(folder, [node, "import.mjs"]);
      const viewer = spawn(SEALTRAIL[0], ["view"], { cwd: folder, env: userEnvironment(node) });
      onTestFinished(() => void viewer.kill());
      const [url] = await once(createInterface({ input: viewer.stdout }), "line");
      const page = await (await fetch(url)).text();
      const script = await fetch(new URL(page.match(/<script[^>]* src="([^"]+)"/)[1], url));
      expect(script.headers.get("content-type")).toContain("javascript");
      expect((await script.text()).length).toBeGreaterThan(10_000);
    });
  }

  it("gives import and require one copy of each module", async () => {
    writeFileSync(join(folder, "both.cjs"), appSource("both.cjs", { scoped }));
    for (const { node } of NODES) expect((await run(folder, [node, "both.cjs"])).stdout).toBe("true true\n");
  });

  it("runs the command through the package manager", async () => {
    const { stdout } = await run(folder, [...MANAGERS[manager].exec, "--", "sealtrail", "--version"]);
    expect(stdout).toBe(`${readManifest(checkout).version}\n`);
  });

  it("type-checks, declared actions and library files included", async () => {
    // As ES modules and as CommonJS.
    const files = ["actions", framework].flatMap((name) => [`${name}.mts`, `${name}.cts`]);
    for (const file of files)
      writeFileSync(join(folder, file), appSource(file.replace(/.ts$/, "ts"), { scoped }));
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
    expect(await run(folder, [...TSC, ...options, ...files])).toEqual({ stdout: "", stderr: "" });
  });
});

describe("the oldest versions that the package allows", () => {
  let folder = "";
  beforeAll(async () => {
    const peers = readManifest(checkout).peerDependencies;
    const oldest = Object.keys(FRAMEWORKS).map((name) => `${name}@${peers[name].match(/[\d.]+/)}`);
    folder = await newProject("npm", [tarballs.sealtrail, "@hono/node-server@1", ...oldest]);
  });

  it.each(Object.keys(FRAMEWORKS))("records on %s", (framework) => {
    writeFileSync(join(folder, "app.mjs"), appSource(`${framework}.js`));
    return expectAppToRecord(folder, "app.mjs", process.execPath, SEALTRAIL);
  });
});

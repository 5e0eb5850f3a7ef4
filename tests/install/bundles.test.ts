import { join } from "node:path";
import { build } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { appSource, DRIVER, expectAppToRecord, FRAMEWORKS, NODES, newProject, tarballs } from "./project.ts";
import { run } from "./run.ts";

/** Fastify and Express are CommonJS, and need this in any ES module bundle. */
const REQUIRE =
  'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';

const folders = {};

beforeAll(async () => {
  folders.built = await newProject("npm", [tarballs.sealtrail, ...Object.values(FRAMEWORKS).flat()]);
  folders.empty = await newProject("npm", []);
  folders.withDriver = await newProject("npm", [DRIVER]);
});

function bundle(framework, options) {
  return build({
    stdin: { contents: appSource(`${framework}.js`), resolveDir: folders.built },
    bundle: true,
    platform: "node",
    ...options,
  });
}

describe.each(NODES)("an app bundled by esbuild, on Node $major", ({ node, major, needsDriver }) => {
  for (const framework of Object.keys(FRAMEWORKS)) {
    it.each([
      ["esm", "app.mjs"],
      ["cjs", "app.cjs"],
    ])(`records on ${framework} as %s`, async (format, file) => {
      const folder = needsDriver ? folders.withDriver : folders.empty;
      const banner = { js: format === "esm" && framework !== "hono" ? REQUIRE : "" };
      const outfile = join(folder, file);
      const { warnings } = await bundle(framework, { format, banner, outfile, minify: format === "cjs" });
      expect(warnings).toEqual([]);
      await expectAppToRecord(folder, file, node, [join(folders.built, "node_modules/.bin/sealtrail")]);
    });
  }

  if (major === 20) {
    it("answers without the driver, and says what to install", async () => {
      await bundle("hono", { format: "esm", outfile: join(folders.empty, "bare.mjs") });
      const { stdout, stderr } = await run(folders.empty, [node, "bare.mjs"]);
      expect(stdout).toBe("200\n");
      expect(stderr).toContain(`install ${DRIVER} beside the app`);
    });
  }
});

it("bundles one copy of core for import and require", async () => {
  const stdin = { contents: appSource("both.cjs"), resolveDir: folders.built };
  await build({ stdin, bundle: true, platform: "node", outfile: join(folders.empty, "both.cjs") });
  expect((await run(folders.empty, [process.execPath, "both.cjs"])).stdout).toBe("true true\n");
});

it("loads no other package, the command or the portal when a Hono app starts", async () => {
  // The inputs are every file that is imported, whether or not any of it is used.
  const { inputs } = (await bundle("hono", { format: "esm", write: false, metafile: true })).metafile;
  const loaded = new Set(["<stdin>"]);
  for (const file of loaded) {
    for (const { path, kind, external } of inputs[file].imports)
      if (!external && kind !== "dynamic-import") loaded.add(path);
  }
  const packaged = [...loaded].flatMap((path) => path.split("node_modules/").slice(1));
  const others = packaged.filter((path) => !/^(hono|@hono\/node-server|sealtrail\/dist\/chunk-)/.test(path));
  expect(others).toEqual(["sealtrail/dist/hono.js"]);
});

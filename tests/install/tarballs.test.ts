import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { tarballs, work } from "./project.ts";
import { checkout, readManifest, run } from "./run.ts";

const workspaces = readdirSync(join(checkout, "packages")).map((name) => join(checkout, "packages", name));

describe.each([checkout, ...workspaces].map((folder) => readManifest(folder).name))("%s", (name) => {
  const folder = mkdtempSync(join(work, "unpacked-"));
  beforeAll(() => run(folder, ["tar", "xf", tarballs[name], "--strip-components=1"]));

  it("holds the build, its README and licence, and no source", () => {
    const files = readdirSync(folder).filter((file) => file !== "CHANGELOG.md");
    expect(files.sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
  });

  it("has the release's version and names no workspace", () => {
    const manifest = readManifest(folder);
    expect(manifest.version).toBe(readManifest(checkout).version);
    expect(JSON.stringify(manifest)).not.toMatch(/"(workspace|link|file):/);
  });

  it("names no path of the machine that built it", () => {
    const leaking = readdirSync(join(folder, "dist")).filter((file) => {
      const text = readFileSync(join(folder, "dist", file), "utf8");
      return text.includes(work) || text.includes(`${checkout}/`);
    });
    expect(leaking).toEqual([]);
  });

  it("passes publint", () => run(folder, ["npx", "-y", "publint@0.3.25", "run", tarballs[name], "--strict"]));

  if (name !== "@sealtrail/cli") {
    // That rule is for a Node whose require() cannot load an ES module.
    const attw = ["@arethetypeswrong/cli@0.18.5", tarballs[name], "--ignore-rules", "cjs-resolves-to-esm"];
    it("passes attw", async () => {
      expect((await run(folder, ["npx", "-y", ...attw])).stdout).toContain("No problems found");
    });
  }
});

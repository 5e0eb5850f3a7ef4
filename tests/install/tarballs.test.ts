import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { tarballs, work } from "./project.ts";
import { checkout, readManifest, run } from "./run.ts";

const workspaces = readdirSync(join(checkout, "packages")).map((name) => join(checkout, "packages", name));

describe.each([checkout, ...workspaces].map((folder) => readManifest(folder).name))("%s", (name) => {
  const folder = mkdtempSync(join(work, "unpacked-"));
  beforeAll(() => run(folder, ["tar", "xf", tarballs[name], "--strip-components=1"]));

  const builtFiles = (matches) =>
    readdirSync(join(folder, "dist"), { recursive: true }).filter(
      (file) => /\.[jt]s$/.test(file) && matches(readFileSync(join(folder, "dist", file), "utf8")),
    );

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
    expect(builtFiles((text) => text.includes(work) || text.includes(`${checkout}/`))).toEqual([]);
  });

  it("neither depends on Zod, which is bundled, nor imports it in code or types", () => {
    expect(readManifest(folder).dependencies ?? {}).not.toHaveProperty("zod");
    expect(builtFiles((text) => /(from|import|require) ?\(?["']zod["'/]/.test(text))).toEqual([]);
  });

  it("passes publint", () => run(folder, ["npx", "-y", "publint@0.3.25", "run", tarballs[name], "--strict"]));

  if (name !== "@sealtrail/cli") {
    const attw = ["@arethetypeswrong/cli@0.18.5", tarballs[name]];
    it("passes attw", async () => {
      expect((await run(folder, ["npx", "-y", ...attw])).stdout).toContain("No problems found");
    });
  }
});

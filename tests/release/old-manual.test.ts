import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { typeChecker, typeScriptIn } from "../docs/compile.ts";
import { parsePage, root } from "../docs/pages.ts";

const RELEASE = "1288af0"; // 0.1.0
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });

it("the TypeScript in 0.1.0's manual still compiles, but for a custom store, which is an upgrade step", () => {
  const pages = git("ls-tree", "-r", "--name-only", RELEASE).match(/^.*\.md$/gm);
  const blocks = pages.flatMap((page) => typeScriptIn(page, parsePage(git("show", `${RELEASE}:${page}`))));
  const errorsIn = typeChecker(blocks);
  const broken = blocks
    .map((block) => ({ page: block.page, code: block.code, errors: errorsIn(block) }))
    .filter(({ errors }) => errors.length > 0);

  expect(broken).toMatchObject([
    { page: "docs/writing-a-store.md", code: expect.stringContaining("sqlStore") },
  ]);
});

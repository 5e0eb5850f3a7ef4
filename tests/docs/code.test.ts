import { expect, it } from "vitest";
import { typeChecker, typeScriptIn } from "./compile.ts";
import { PAGES, readPage } from "./pages.ts";

const blocksOf = (page) => typeScriptIn(page, readPage(page));
const [mistaken] = typeScriptIn("mistaken", {
  blocks: [
    {
      language: "ts",
      firstLine: 1,
      code: 'import { auditHono } from "sealtrail/hono";\nauditHono({ samplingRat: 1 });',
    },
  ],
});
const errorsIn = typeChecker([...PAGES.flatMap(blocksOf), mistaken]);

it.each(PAGES.filter((page) => blocksOf(page).length > 0))("the code in %s type-checks", (page) => {
  expect(blocksOf(page).flatMap(errorsIn)).toEqual([]);
});

it("would catch an option that does not exist", () => {
  expect(errorsIn(mistaken)).toEqual([expect.stringMatching(/^line 2: .*samplingRat/)]);
});

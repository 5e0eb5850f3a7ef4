import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, readPage, root } from "./pages.ts";

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...readPage(page).prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

it.each(PAGES)("%s links only to files and headings that exist", (page) => {
  const prose = readPage(page).prose.replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

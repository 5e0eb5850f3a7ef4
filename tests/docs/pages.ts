import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");

const FENCE = /^( *)```(\w*).*\n([\s\S]*?)^\1```$/gm;
const packages = readdirSync(join(root, "packages")).map((name) => join("packages", name));

/** The manual's Markdown files, from the root. */
export const PAGES = [".", "docs", "bench", "examples", ...packages].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: folder === "docs" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file)),
);

export const readPage = (page) => parsePage(readFileSync(join(root, page), "utf8"));

export function parsePage(markdown) {
  const text = markdown.replaceAll("\r\n", "\n");
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => ({
    language,
    code,
    firstLine: text.slice(0, index).split("\n").length + 1,
  }));
  return { blocks, prose: text.replace(FENCE, "") };
}

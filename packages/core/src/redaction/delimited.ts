// Tables in text: CSV, with commas, semicolons or tabs, and the tables of Markdown and database shells.
import type { NameTest } from "./names.ts";
import { type Span, scan } from "./spans.ts";

/** A name of up to three words. After a comma, a space and several words are prose. */
const NAME = String.raw`(?:"[^"\r\n]{0,64}"|(?!(?<=[,;]) [\p{L}]{1,32} \p{L}) {0,64}(?:[\p{L}\d_.#/()-]{1,64}(?: [\p{L}\d_.#/()-]{1,32}){0,2} {0,64})?)`;
const HEADER = new RegExp(
  String.raw`^\ufeff?(?=[^\r\n,;\t|]{0,256}([,;\t|]))(?:${NAME}\1){1,256}${NAME}\r?\n`,
  "gmu",
);
const RULE = /^[\s:+|-]*$/;

/** Each matches one cell and what ends it. A quoted cell may hold line breaks, or be cut short. */
const CELLS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  [...",;\t|"].map((mark) => [
    mark,
    new RegExp(String.raw`( *)((?:"(?:[^"]|"")*"?)?[^${mark}\r\n]*)([${mark}]|\r\n?|\n|$)`, "y"),
  ]),
);

/** Finds the cells under each column that has a secret's name, from the header to the end of the text. */
export function findSecretCells(text: string, isSecret: NameTest, spans: Span[]): void {
  scan(text, HEADER, ({ 0: header, 1: mark = "" }, start) => {
    const secrets = header.split(mark).map((name) => isSecret(name.trim()));
    if (!secrets.includes(true)) return start;
    const cell = CELLS[mark] as RegExp;
    cell.lastIndex = start;
    for (let column = 0; cell.lastIndex < text.length; ) {
      const { index, 1: indent = "", 2: value = "", 3: end } = cell.exec(text) as RegExpExecArray;
      const from = index + indent.length;
      if (secrets[column] && !RULE.test(value))
        spans.push({ start: from, end: from + value.trimEnd().length });
      column = end === mark ? column + 1 : 0;
    }
    return text.length;
  });
}

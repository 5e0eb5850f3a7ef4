// Tables in text: CSV, with commas, semicolons or tabs, and the tables of Markdown and database shells.
import type { NameTest } from "./names.ts";
import { type Span, scan } from "./spans.ts";

const MARKS = [...",;\t|"];
/** A line with a mark, when the next line with any text has one too. A line that ends in a comma is code. */
const LINE = /^(?=[^\r\n]{0,256}[,;\t|])([^\r\n]{3,8192})(?<!,)[\r\n]{1,4}(?=[^\r\n]{0,2048}[,;\t|+])/gm;
const NAME = /^"?[\p{L}\d_.#/()*?-]{1,64}(?: [\p{L}\d_.#/()*?-]{1,32}){0,3}"?$/u;
const RULE = /^[\s:+|-]*$/;

/** Each matches one cell and what ends it. A quoted cell may hold line breaks, or be cut short. */
const CELLS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  MARKS.map((mark) => [
    mark,
    new RegExp(String.raw`( *)((?:"(?:[^"]|"")*"?)?[^${mark}\r\n]*)([${mark}]|\r\n?|\n|$)`, "y"),
  ]),
);

/** Whether each cell of a line is a secret's name. */
function secretColumns(line: string, mark: string, isSecret: NameTest): boolean[] {
  const names = line.split(mark).map((name) => name.trim());
  // With spaces both after its commas and between its words, it is a sentence.
  const isProse = ",;".includes(mark) && line.includes(`${mark} `) && /^[^"]*\S \S/.test(names.join(mark));
  if (isProse || names.filter(Boolean).length < 2) return [];
  return names.map((name) => NAME.test(name) && isSecret(name));
}

/** Finds the cells under each column that has a secret's name, from the header to the end of the text. */
export function findSecretCells(text: string, isSecret: NameTest, spans: Span[]): void {
  scan(text, LINE, ({ 1: line = "" }, start) => {
    const mark = MARKS.find((one) => line.includes(one) && secretColumns(line, one, isSecret).includes(true));
    if (mark === undefined) return start;
    const secrets = secretColumns(line, mark, isSecret);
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

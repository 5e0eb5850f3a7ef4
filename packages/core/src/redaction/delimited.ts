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

/** The indices of a line's cells that are a secret's name. */
function secretColumns(line: string, mark: string, isSecret: NameTest): number[] {
  const names = line.split(mark).map((name) => name.trim());
  // With spaces both after its commas and between its words, it is a sentence.
  const isProse = ",;".includes(mark) && line.includes(`${mark} `) && /^[^"]*\S \S/.test(names.join(mark));
  if (isProse || names.filter(Boolean).length < 2) return [];
  return names.flatMap((name, index) => (NAME.test(name) && isSecret(name) ? index : []));
}

/** Finds the cells under each column that has a secret's name, from its header to the end of the text. */
export function findSecretCells(text: string, isSecret: NameTest, spans: Span[]): void {
  // By mark and column: where its secrets start. A later header only adds some, since it may be a row of data.
  const tables = new Map<string, Map<number, number>>();
  scan(text, LINE, ({ 1: line = "" }, start) => {
    for (const mark of MARKS.filter((one) => line.includes(one))) {
      for (const column of secretColumns(line, mark, isSecret)) {
        const starts = tables.get(mark) ?? new Map();
        tables.set(mark, starts.set(column, starts.get(column) ?? start));
      }
    }
    return start;
  });
  for (const [mark, starts] of tables) {
    const cell = CELLS[mark] as RegExp;
    cell.lastIndex = Math.min(...starts.values());
    for (let column = 0; cell.lastIndex < text.length; ) {
      const { index, 1: indent = "", 2: value = "", 3: end } = cell.exec(text) as RegExpExecArray;
      const from = index + indent.length;
      if (index >= (starts.get(column) ?? text.length) && !RULE.test(value))
        spans.push({ start: from, end: from + value.trimEnd().length });
      column = end === mark ? column + 1 : 0;
    }
  }
}

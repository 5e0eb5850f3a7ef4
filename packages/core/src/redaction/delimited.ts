// Tables in text: CSV, with commas, semicolons or tabs, and the tables of Markdown and database shells.
import type { Span } from "./spans.ts";

export const MARKS: readonly string[] = [..."\t|;,"];
export const ANY_MARK: RegExp = /[\t|;,\n]/;
/** The mark of a table with one column. */
export const LINE_BREAK = "\n";
const NAME =
  /^["']?[\p{L}\d_.#/()*?-]{1,64}(?: [\p{L}\d_.#/()*?-]{1,32}){0,3}(?: ?[([][^()[\]]{1,48}[)\]])?["']?$/u;
export const MAX_LABELS = 8;
export const MAX_LINE_LENGTH = 8192;
const RULE = /^[\s:+|-]*$/;
const OPEN_CELL = /^"(?:[^"]|"")*$/;

/** Each matches one cell and what ends it. A quoted cell may hold line breaks, or be cut short. */
const CELLS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  [...MARKS, LINE_BREAK].map((mark) => [
    mark,
    new RegExp(
      String.raw`( *)((?:"(?:[^"]|"")*"?|'(?:[^'\r\n]|''){0,256}'(?=[${mark}\r\n]|$))?[^${mark}\r\n]*)(?:\r\n?|\n|$|([${mark}]))`,
      "y",
    ),
  ]),
);

/** Finds the cells that `isSecret` picks from each row. It is also told where the cell starts. */
export function findCells(
  text: string,
  mark: string,
  isSecret: (row: readonly string[], column: number, start: number) => boolean,
  spans: Span[],
  from: number = 0,
): void {
  const cell = CELLS[mark] as RegExp;
  for (let next = from; next < text.length; ) {
    const row: string[] = [];
    const places: Span[] = [];
    cell.lastIndex = next;
    for (let goesOn = true; goesOn; ) {
      const { index, 1: indent = "", 2: value = "", 3: end } = cell.exec(text) as RegExpExecArray;
      const start = index + indent.length;
      row.push(unquoted(value.trimEnd()));
      places.push({ start, end: start + value.trimEnd().length });
      goesOn = end !== undefined;
    }
    next = cell.lastIndex;
    places.forEach((span, column) => {
      if (isSecret(row, column, span.start) && !RULE.test(row[column] as string)) spans.push(span);
    });
  }
}

/** A line up to and with the quote that it leaves open, or `""` if it ends its row. */
export function openRowOf(line: string, mark: string): string {
  const cell = CELLS[mark] as RegExp;
  cell.lastIndex = 0;
  for (;;) {
    const { index, 1: indent = "", 2: value = "", 3: end } = cell.exec(line) as RegExpExecArray;
    if (end === undefined) return OPEN_CELL.test(value) ? line.slice(0, index + indent.length + 1) : "";
  }
}

export function markIn(line: string): string {
  return MARKS.find((mark) => line.includes(mark)) ?? LINE_BREAK;
}

export function unquoted(cell: string): string {
  return cell.replace(/^["']|["']$/g, "");
}

/** The cells of one line, with no regard to marks inside quotes. */
export function cellsIn(line: string, mark: string): string[] {
  return line.split(mark).map((cell) => unquoted(cell.trim()));
}

export function isName(cell: string): boolean {
  return NAME.test(cell);
}

/** The names in a line that may be a header, with `""` for a cell that is no name. */
export function namesIn(line: string, mark: string): string[] {
  const names = line.split(mark).map((name) => name.trim());
  // With spaces both after its commas and between its words, it is a sentence.
  const isProse =
    ",;".includes(mark) && line.includes(`${mark} `) && /^(?!')[^"]*\S \S/.test(names.join(mark));
  if (isProse || names.filter(Boolean).length < 2) return [];
  return names.map((name) => (isName(name) ? unquoted(name) : ""));
}

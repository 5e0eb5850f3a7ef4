// Tables in text: CSV, with commas, semicolons or tabs, and the tables of Markdown and database shells.
import { isUsualColumn, MAX_NAME_LENGTH } from "./names.ts";
import type { Span } from "./spans.ts";

export const MARKS: readonly string[] = [..."\t|;,"];
export const ANY_MARK: RegExp = /[\t|;,\n]/;
/** The mark of a table with one column. */
export const LINE_BREAK = "\n";
const NAME =
  /^["']?[\p{L}\d_.#/()*?-]{1,64}(?: [\p{L}\d_.#/()*?-]{1,32}){0,3}(?: ?[([][^()[\]]{1,48}[)\]])?["']?$/u;
/** A heading of any wording, such as a form's question. It starts like no date, and holds no address or setting. */
const LONG_NAME = /^["']?[\p{L}#*][^@=]{0,127}$/u;
/** A note in brackets, before more words: `Initial password [passwordProfile] Required`. */
const INNER_NOTE = / ?[([][^()[\]]{1,48}[)\]](?= [^([]| ?[([])/g;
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

const QUOTED_CELLS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  MARKS.map((mark) => [mark, new RegExp(`(?<=^|[${mark}]) ?"(?:[^"]|"")*"(?= ?(?:[${mark}\\r\\n]|$))`, "g")]),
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

/** A mark inside a quoted cell reads as a space. A quote that is not closed hides none. */
function splitLine(line: string, mark: string): string[] {
  const quoted = line.includes('"') ? QUOTED_CELLS[mark] : undefined;
  const cells = (quoted ? line.replace(quoted, (cell) => cell.replaceAll(mark, " ")) : line).split(mark);
  return cells.map((cell) => cell.trim());
}

export function cellsIn(line: string, mark: string): string[] {
  return splitLine(line, mark).map(unquoted);
}

export function isName(cell: string): boolean {
  return NAME.test(cell) || (cell.length <= MAX_NAME_LENGTH && NAME.test(cell.replace(INNER_NOTE, "")));
}

/** The names in a line that may be a header, with `""` for a cell that is no name. */
export function namesIn(line: string, mark: string): string[] {
  const names = splitLine(line, mark);
  // With spaces both after its commas and between its words, it is a sentence.
  const isProse =
    ",;".includes(mark) && line.includes(`${mark} `) && /^(?!')[^"]*\S \S/.test(names.join(mark));
  if (isProse || names.filter(Boolean).length < 2) return [];
  const short = names.map((name) => (isName(name) ? unquoted(name) : ""));
  const hasLongName = names.some((name, at) => name !== "" && short[at] === "");
  return hasLongName && readsAsHeader(names, short) ? names.map(unquoted) : short;
}

/** One usual name in lower case may be a value, as in `INFO|user|Asked for a new password`. */
function readsAsHeader(cells: readonly string[], short: readonly string[]): boolean {
  if (!cells.every((cell) => cell === "" || LONG_NAME.test(cell))) return false;
  const usual = short.filter(isUsualColumn);
  return usual.length > 1 || /^\p{Lu}/u.test(usual[0] ?? "");
}

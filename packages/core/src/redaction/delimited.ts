// Tables in text: CSV, with commas, semicolons or tabs, and the tables of Markdown and database shells.
import { looksLikePassword } from "./commands.ts";
import { isChoice, isCredential, isUsualColumn, type NameTest } from "./names.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";

const MARKS = [..."\t|;,"];
export const ANY_MARK: RegExp = /[\t|;,\n]/;
/** The mark of a table with one column. */
export const LINE_BREAK = "\n";
/** A line with a mark, when the next line with any text has one too. A line that ends in a comma is code. */
const LINE = /^(?=[^\r\n]{0,256}[,;\t|])([^\r\n]{3,8192})(?<!,)[\r\n]{1,4}(?=[^\r\n]{0,2048}[,;\t|+])/gm;
/** A text that starts with one name on a line, above a line too short to be a sentence. */
const ONE_COLUMN =
  /^\ufeff?("?[\p{L}\d_-]{3,64}(?: [Kk]ey)?"?)[\r\n]{1,4}(?=(\S+(?: \S+){0,2})(?:[\r\n]|$))/u;
/** A line whose first cell may be a credential's name. */
const NAMED_ROW =
  /^\ufeff?(?:\| *)?"?([\w.-]{0,64}(?:password|secret|token|key))"? *([\t|;,])[^\r\n]{1,8192}/gim;
const NAME =
  /^["']?[\p{L}\d_.#/()*?-]{1,64}(?: [\p{L}\d_.#/()*?-]{1,32}){0,3}(?: ?[([][^()[\]]{1,48}[)\]])?["']?$/u;
const VALUE = /^(?:(?:old|new)[ _]?)?value$/i;
export const MAX_LABELS = 8;
const LOG_LINE = /^\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d/;
const BLANK_LINE = /\n\r?\n/g;
const END_OF_LINE = /[\r\n]/g;
const RULE = /^[\s:+|-]*$/;

/** By column, where its cells start. A later header only adds columns, since it may be a row of data. */
interface TextTable {
  secrets: Map<number, number>;
  values: Map<number, number>;
}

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

export function markIn(line: string): string {
  return MARKS.find((mark) => line.includes(mark)) ?? LINE_BREAK;
}

export function unquoted(cell: string): string {
  return cell.replace(/^["']|["']$/g, "");
}

/** The names in a line that may be a header, with `""` for a cell that is no name. */
export function namesIn(line: string, mark: string): string[] {
  const names = line.split(mark).map((name) => name.trim());
  // With spaces both after its commas and between its words, it is a sentence.
  const isProse =
    ",;".includes(mark) && line.includes(`${mark} `) && /^(?!')[^"]*\S \S/.test(names.join(mark));
  if (isProse || names.filter(Boolean).length < 2) return [];
  return names.map((name) => (NAME.test(name) ? unquoted(name) : ""));
}

/** Finds the cells beside a credential's name, where a table's header is its first column. */
function findSecretRows(text: string, isSecret: NameTest, spans: Span[]): void {
  scan(text, NAMED_ROW, ({ 0: line, 1: name = "", 2: mark = "", index }, end) => {
    if (!isSecret(name)) return end;
    const cells = line.split(mark).map((cell) => unquoted(cell.trim()));
    const first = cells.findIndex(Boolean);
    const holdsNames = cells
      .slice(first + 1, MAX_LABELS)
      .some((cell) => isUsualColumn(cell) || (isCredential(cell) && isSecret(cell)));
    const isProse = mark === "," && /^[^,]*, [^",]*\S \S/.test(line);
    if (holdsNames || isProse) return end;
    const found: Span[] = [];
    findCells(line, mark, (_, column) => column > first, found);
    for (const span of found) spans.push({ start: index + span.start, end: index + span.end });
    return end;
  });
}

/** Finds the cells under a secret's name, and the values beside one, from their header to the end of the text. */
export function findSecretCells(text: string, isSecret: NameTest, spans: Span[]): void {
  findSecretRows(text, isSecret, spans);
  const tables = new Map<string, TextTable>();
  const [top, only, below = ""] = ONE_COLUMN.exec(text) ?? [];
  if (top && only && isSecret(only) && !isUsualColumn(below))
    tables.set(LINE_BREAK, { secrets: new Map([[0, top.length]]), values: new Map() });
  /** The last line that is surely a header, and where its rows end. */
  let header = { mark: "", names: [] as string[], end: -1 };
  scan(text, LINE, ({ 1: line = "", index }, start) => {
    for (const mark of MARKS.filter((one) => line.includes(one))) {
      const table = tables.get(mark) ?? { secrets: new Map(), values: new Map() };
      const names = namesIn(line, mark);
      // Beside a value, a secret's name is its label and starts no column.
      const isSetting = names.length === 2 && table.values.has(1) && !names.some(isUsualColumn);
      const isBelowHeader =
        index < header.end && mark === header.mark && names.length === header.names.length;
      const hasUsualName = names.some(isUsualColumn);
      if (hasUsualName && !isBelowHeader && names.every(Boolean)) {
        const end = index < header.end ? header.end : indexOrEnd(text, BLANK_LINE, index);
        header = { mark, names, end };
      }
      // A cell of data, such as "Forgot password", starts a column only above what looks like a password.
      const isData = !hasUsualName && (isBelowHeader || LOG_LINE.test(line));
      let below: string[] | undefined;
      names.forEach((name, column) => {
        const starts = VALUE.test(name) ? table.values : !isSetting && isSecret(name) && table.secrets;
        if (!starts || starts.has(column)) return;
        // In doubt, a credential's bare name in a line of words heads a second table.
        const mayBeHeading =
          isCredential(name) &&
          !name.includes(" ") &&
          !isChoice(header.names[column] ?? "") &&
          !names.some((cell) => /^\d/.test(cell));
        if (isData && starts === table.secrets && !(isBelowHeader && mayBeHeading)) {
          below ??= text.slice(start, indexOrEnd(text, END_OF_LINE, start)).split(mark);
          if (!looksLikePassword(below[column]?.trim() ?? "")) return;
        }
        starts.set(column, start);
        tables.set(mark, table);
      });
    }
    return start;
  });
  const isLabel = (cell: string): boolean => NAME.test(cell) && isSecret(cell);
  for (const [mark, { secrets, values }] of tables) {
    const isSecretCell = (row: readonly string[], column: number, at: number): boolean =>
      at >= (secrets.get(column) ?? Infinity) ||
      (at >= (values.get(column) ?? Infinity) && row.slice(0, Math.min(column, MAX_LABELS)).some(isLabel));
    findCells(text, mark, isSecretCell, spans, Math.min(...secrets.values(), ...values.values()));
  }
}

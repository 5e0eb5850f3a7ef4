// Finds the tables in a text that holds other things too, and the cells that their headers call secret.
import { looksLikePassword } from "./commands.ts";
import { cellsIn, findCells, isName, LINE_BREAK, MARKS, MAX_LABELS, namesIn } from "./delimited.ts";
import { headsColumn, type Row } from "./later-headers.ts";
import { isChoice, isCredential, isUsualColumn, type NameTest } from "./names.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";

/** A line with a mark, when the next line with any text has one too, or the one after a section's title. */
const LINE =
  /^(?=[^\r\n]{0,256}[,;\t|])([^\r\n]{3,8192})[\r\n]{1,4}(?=(?:[^\r\n,;\t|+]{1,64}[\r\n]{1,4})?[^\r\n]{0,2048}[,;\t|+])/gm;
/** So spaced, a line that ends in a comma is code. Otherwise it is a sheet's narrower row. */
const CODE = /^\s|, /;
/** A text that starts with one name on a line, above a line too short to be a sentence. */
const ONE_COLUMN =
  /^\ufeff?("?[\p{L}\d_-]{3,64}(?: [Kk]ey)?"?)[\r\n]{1,4}(?=(\S+(?: \S+){0,2})(?:[\r\n]|$))/u;
/** A line whose first cell may be a credential's name. */
const NAMED_ROW =
  /^\ufeff?(?:\| *)?"?([\w.-]{0,64}(?:password|secret|token|key))"? *([\t|;,])[^\r\n]{1,8192}/gim;
const VALUE = /^(?:(?:old|new)[ _]?)?value$/i;
const LOG_LINE = /^\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d/;
const BLANK_LINE = /\n\r?\n/g;
const END_OF_LINE = /[\r\n]/g;

/** By column, where its cells start. A later header only adds columns, since it may be a row of data. */
interface TextTable {
  secrets: Map<number, number>;
  values: Map<number, number>;
}

/** A line that is surely a header. */
interface Header {
  mark: string;
  names: string[];
  /** Where its rows end. */
  end: number;
}

/** Finds the cells beside a credential's name, where a table's header is its first column. */
function findSecretRows(text: string, isSecret: NameTest, spans: Span[]): void {
  scan(text, NAMED_ROW, ({ 0: line, 1: name = "", 2: mark = "", index }, end) => {
    if (!isSecret(name)) return end;
    const cells = cellsIn(line, mark);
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

/** Reads a text's lines in order, and notes the columns that each starts. */
class ColumnFinder {
  /** By mark. */
  readonly tables: Map<string, TextTable> = new Map();
  readonly #text: string;
  readonly #isSecret: NameTest;
  #header: Header = { mark: "", names: [], end: -1 };
  #last: { line: string; next: number } = { line: "", next: -1 };

  constructor(text: string, isSecret: NameTest) {
    this.#text = text;
    this.#isSecret = isSecret;
  }

  /** The line is at `index`, and the next one at `next`. */
  read(line: string, index: number, next: number): void {
    if (line.endsWith(",") && CODE.test(line)) return;
    for (const mark of MARKS) if (line.includes(mark)) this.#readCells(line, mark, index, next);
    this.#last = { line, next };
  }

  #readCells(line: string, mark: string, index: number, next: number): void {
    const table = this.tables.get(mark) ?? { secrets: new Map(), values: new Map() };
    const names = namesIn(line, mark);
    const header = this.#header;
    const isBelowHeader = index < header.end && mark === header.mark && names.length === header.names.length;
    const hasUsualName = names.some(isUsualColumn);
    if (hasUsualName && !isBelowHeader && cellsIn(line, mark).every((cell, at) => cell === "" || names[at])) {
      const end = index < header.end ? header.end : indexOrEnd(this.#text, BLANK_LINE, index);
      this.#header = { mark, names, end };
    }
    // Beside a value, a secret's name is its label and starts no column.
    const isSetting = names.length === 2 && table.values.has(1) && !hasUsualName;
    let row: Row | undefined;
    const startsSecrets = (name: string, column: number): boolean => {
      if (isSetting || table.secrets.has(column) || !this.#isSecret(name)) return false;
      if (hasUsualName) return true;
      row ??= this.#rowOf(line, mark, index, next);
      const { cells, above } = row;
      const continuesTable =
        above.length === cells.length && cells.every((cell, at) => cell === "" || above[at]);
      if (isBelowHeader || (continuesTable && !LOG_LINE.test(line)))
        return headsColumn(row, column, isBelowHeader && isChoice(header.names[column] ?? ""));
      return !LOG_LINE.test(line) || looksLikePassword(row.below[column] ?? "");
    };
    names.forEach((name, column) => {
      const starts = VALUE.test(name) ? table.values : startsSecrets(name, column) && table.secrets;
      if (!starts || starts.has(column)) return;
      starts.set(column, next);
      this.tables.set(mark, table);
    });
  }

  #rowOf(line: string, mark: string, index: number, next: number): Row {
    return {
      cells: cellsIn(line, mark),
      above: this.#last.next === index ? cellsIn(this.#last.line, mark) : [],
      below: cellsIn(this.#text.slice(next, indexOrEnd(this.#text, END_OF_LINE, next)), mark),
    };
  }
}

/** Finds the cells under a secret's name, and the values beside one, from their header to the end of the text. */
export function findSecretCells(text: string, isSecret: NameTest, spans: Span[]): void {
  findSecretRows(text, isSecret, spans);
  const finder = new ColumnFinder(text, isSecret);
  const [top, only, below = ""] = ONE_COLUMN.exec(text) ?? [];
  if (top && only && isSecret(only) && !isUsualColumn(below))
    finder.tables.set(LINE_BREAK, { secrets: new Map([[0, top.length]]), values: new Map() });
  scan(text, LINE, ({ 1: line = "", index }, next) => void finder.read(line, index, next));
  const isLabel = (cell: string): boolean => isName(cell) && isSecret(cell);
  for (const [mark, { secrets, values }] of finder.tables) {
    const isSecretCell = (row: readonly string[], column: number, at: number): boolean =>
      at >= (secrets.get(column) ?? Infinity) ||
      (at >= (values.get(column) ?? Infinity) && row.slice(0, Math.min(column, MAX_LABELS)).some(isLabel));
    findCells(text, mark, isSecretCell, spans, Math.min(...secrets.values(), ...values.values()));
  }
}

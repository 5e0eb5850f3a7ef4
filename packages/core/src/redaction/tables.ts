// Values that are named by their position: the cells of a table, and the parameters of a SQL statement.
// A header and a row are both a list of cells, given as a list, an object keyed by index or a delimited line.
import {
  type Cells,
  type Columns,
  columnsOf,
  firstItemOf,
  holdsSecrets,
  isBlank,
  isText,
  MAX_COLUMNS,
  NO_COLUMNS,
  namesOf,
} from "./columns.ts";
import { looksLikePassword } from "./commands.ts";
import {
  ANY_MARK,
  cellsIn,
  findCells,
  LINE_BREAK,
  MAX_LABELS,
  MAX_LINE_LENGTH,
  markIn,
  namesIn,
  unquoted,
} from "./delimited.ts";
import { looksLikeJson } from "./json-text.ts";
import { indexOfKey, type KeyReader } from "./keys.ts";
import { areAlike, isCredential, isUsualColumn, namesChoice } from "./names.ts";
import { type Fields, isIndexed, isList, isObject } from "./plain.ts";
import type { Span } from "./spans.ts";
import { secretParameters } from "./sql.ts";

export const OPERATOR: RegExp = /^(?:[!=]={0,2}|<>|eq|ne|is|in|i?like)$/i;
const LANGUAGE = /^[a-z]{2}(?:[_-][A-Za-z]{2,4}){0,2}$/;
const HOLDS_ROWS = /(?:rows|records|lines|csv)$/i;
/** The second is Grafana's data frame. */
const HOLDS_COLUMNS = /(?:col(?:umn)?_?(?:s|data|values)|vectors)$|^data\.values$/i;
const MAX_TITLE_ROWS = 8;
export const MAX_INSPECTED_ROWS = 64;
const MAX_MISSING_CELLS = 64;
const MAX_LABELED_VALUES = 64;
const MAX_SCHEMA_DEPTH = 2;

const matches = (pattern: RegExp, cell: unknown): boolean => isText(cell) && pattern.test(cell);
const isWord = (cell: unknown): boolean => matches(/^[\p{L} _.[\]-]{1,64}$/u, cell);
const isPassword = (cell: unknown): boolean => isText(cell) && looksLikePassword(cell);
/** As in the translations `["en", "Password"]`. `id` is also Indonesian. */
const areLanguages = (cells: Cells): boolean =>
  cells[0] !== "id" && cells.every((cell) => matches(LANGUAGE, cell));

/** The index of a row's first cell that is not empty, or a little past its start. */
export function firstCellOf(row: Cells): number {
  let index = 0;
  while (index < MAX_LABELS && isBlank(row[index])) index++;
  return index;
}

export function isNameAndValue(row: Cells): boolean {
  return row.length === 2 && (namesChoice(row[0]) || areLanguages([row[0]]));
}

/** Reads the tables of one value. */
export class Tables {
  readonly #readKey: KeyReader;
  readonly #namesSecret: (cell: unknown) => boolean;
  #lists: WeakMap<object, Cells> | undefined;

  constructor(readKey: KeyReader, namesSecret: (cell: unknown) => boolean) {
    this.#namesSecret = namesSecret;
    this.#readKey = readKey;
  }

  /** A list, or the list that an object keyed `"0"`, `"1"` or `"A"`, `"B"` stands for. Anything else has no cells. */
  cellsOf(row: unknown): Cells {
    if (isList(row)) return row;
    if (!isIndexed(row)) return [];
    this.#lists ??= new WeakMap();
    let cells = this.#lists.get(row);
    if (!cells) {
      const keys = Object.keys(row);
      const list: unknown[] = new Array(keys.length + MAX_MISSING_CELLS).fill(undefined);
      for (const key of keys) {
        const index = indexOfKey(key);
        if (index < list.length) list[index] = row[key];
      }
      cells = list.slice(0, list.findLastIndex((cell) => cell !== undefined) + 1);
      this.#lists.set(row, cells);
    }
    return cells;
  }

  /** From the header or the statement that an object holds beside its rows, as in `{ columns, rows }`. */
  columnsIn(holder: Fields, depth: number = 0): Columns | undefined {
    let ofLine: Columns | undefined;
    let harmless: Columns | undefined;
    for (const name of Object.keys(holder)) {
      const { part } = this.#readKey(name);
      if (part !== "header" && part !== "statement") continue;
      const value = holder[name];
      let columns: Columns | undefined;
      if (typeof value === "string") {
        const secrets = secretParameters(value, (column) => this.#readKey(column).secret);
        if (secrets.size > 0) columns = { ...NO_COLUMNS, secrets };
        // A text may also be the title of a table that lists its columns elsewhere.
        else if (part === "header") ofLine ??= this.#columnsOfLine(value);
      } else if (isObject(value) && (part === "header" || !isList(value))) {
        const cells = this.cellsOf(value);
        // A header may be a list of rows, of which the last names the columns.
        const last = this.cellsOf(cells.at(-1));
        const header = last.some(isUsualColumn) && /head(?:ers?)?$/i.test(name) ? last : cells;
        columns = columnsOf(this.#readKey, header);
        if (columns && header === last) columns.header = last;
        if (!isList(value) && depth < MAX_SCHEMA_DEPTH)
          columns ??= this.columnsIn(value as Fields, depth + 1);
      }
      if (holdsSecrets(columns)) return columns;
      harmless ??= columns;
    }
    return ofLine ?? harmless;
  }

  /** From a header among the items of the list `name`: its first line, its first row or its first column. */
  columnsAtTop(items: Cells, name: string): Columns | undefined {
    if (items.length < 2) return undefined;
    if (typeof items[0] === "string") return this.#columnsOfLines(items.slice(0, MAX_INSPECTED_ROWS), name);
    const first = firstItemOf(items);
    if (!isList(first) && !isIndexed(first)) return undefined;
    const top = items.slice(0, MAX_INSPECTED_ROWS).map((row) => this.cellsOf(row));
    const rows = top.filter((row) => row.length > 0);
    // A sheet may start with empty columns, and exceljs counts cells from 1.
    const left = Math.min(MAX_LABELS, ...rows.map(firstCellOf));
    const header = rows.slice(0, MAX_TITLE_ROWS).find((row) => row.length > left + 1) ?? rows[0];
    if (!header) return undefined;
    const [corner, ...across] = header.slice(left, MAX_COLUMNS);
    const down = rows.slice(rows.indexOf(header) + 1).map((row) => row[left]);

    const isNamedAcross = 2 * across.filter(isUsualColumn).length > across.length;
    const hasUsualName = isUsualColumn(corner) || across.some(isUsualColumn);
    // A secret's name in the corner names its row, its column or, in doubt, both.
    const startsRow = this.#namesSecret(corner)
      ? !isNamedAcross &&
        across.length > 0 &&
        !across.some((cell) => this.#namesSecret(cell)) &&
        (down.some(isUsualColumn) || (across.length === 1 && !isWord(across[0])))
      : across.length === 1 && (namesChoice(corner) || areLanguages([corner, ...down]));
    const isHeader =
      !startsRow &&
      // A spreadsheet gives a heading such as 2027 as a number or a date.
      [corner, ...across].every(
        (cell) => !cell || namesOf(cell).length > 0 || (isText(corner) && hasUsualName),
      ) &&
      // In the rows of a form, each cell names itself.
      !(isObject(down[0]) && "name" in down[0]);
    const columns = isHeader ? columnsOf(this.#readKey, header) : undefined;
    const isNamedDown =
      down.some((cell) => isUsualColumn(cell) || isCredential(cell)) ||
      (isCredential(corner) && across.some(isPassword));
    if (!isNamedDown || isNamedAcross || across.length < 2 || columns?.values.size)
      return columns && { ...columns, header };
    // Filters are rows too: `["user", "=", value]`.
    const values = new Set(
      across.flatMap((cell, index) => (matches(OPERATOR, cell) ? [] : left + index + 1)),
    );
    return {
      ...NO_COLUMNS,
      width: header.length,
      ...columns,
      labels: [left],
      values,
      isFromOne: header[0] === undefined,
      header: columns && header,
    };
  }

  /** Adds how the table at `path` is laid out: in rows, in lines of text or in columns. */
  arrange(columns: Columns, table: unknown, path: string): Columns {
    const { width } = columns;
    const items = typeof table === "string" ? [table] : this.cellsOf(table);
    // As many items as columns may be the cells of one row, or the columns themselves.
    const mayBeOneRow = items.length === width && !HOLDS_ROWS.test(path);
    const top = items.slice(0, MAX_TITLE_ROWS);
    const mark = width === 1 ? LINE_BREAK : (columns.mark ?? markIn(top.filter(isText).join("")));
    const lines = top.filter(
      (item) => isText(item) && (width === 1 || !item || item.includes(mark)) && !looksLikeJson(item),
    );
    if (width > 0 && lines.length > (mayBeOneRow ? top.length - 1 : 0))
      return { ...columns, mark, item: mayBeOneRow || lines.length < top.length ? undefined : "line" };
    const { length } = this.cellsOf(items[0]);
    const secrets = [...columns.secrets];
    const inRows = (index: number): boolean => items.every((item) => isPassword(this.cellsOf(item)[index]));
    // Square data is masked both ways, unless its rows show their passwords.
    const areColumns =
      mayBeOneRow &&
      (length !== width || HOLDS_COLUMNS.test(path) || !secrets.every(inRows)) &&
      items.every((item) => length > 0 && this.cellsOf(item).length === length);
    return { ...columns, mark: undefined, item: areColumns ? "column" : undefined };
  }

  /** A row or a header that is numbered from 1, as a spreadsheet's is, may be one cell off, and is masked both ways. */
  isSecretCell(columns: Columns, row: Cells, index: number): boolean {
    const isFromOne = row[0] === undefined || (row[0] === null && row.length > columns.width);
    const shift = columns.width === 0 ? 0 : Number(isFromOne) - Number(columns.isFromOne === true);
    const isSecretWith = (offset: number): boolean =>
      columns.secrets.has(index - offset)
        ? row !== columns.header
        : columns.values.has(index - offset) &&
          columns.labels.some((at) => this.#namesSecret(row[at + offset]));
    return isSecretWith(0) || (shift !== 0 && isSecretWith(shift));
  }

  readonly isName = (cell: unknown): boolean => isUsualColumn(cell) || this.#namesSecret(cell);

  /** Whether a row starts with a credential's name, and shows no sign of holding other names. */
  isSecretRow(row: Cells): boolean {
    const first = firstCellOf(row);
    return (
      this.#namesSecret(row[first]) &&
      isCredential(row[first]) &&
      !row
        .slice(first + 1, first + MAX_LABELS)
        .some((cell) => isObject(cell) || this.isName(cell) || matches(OPERATOR, cell))
    );
  }

  /** The secret cells of a text, if it is lines of a table. */
  secretsInLines(text: string, columns: Columns | undefined): Span[] {
    const spans: Span[] = [];
    if (!columns?.mark || text === columns.header) return spans;
    const { mark, openRow = "" } = columns;
    const isSecret = (row: Cells, index: number): boolean => this.isSecretCell(columns, row, index);
    // The open quote may be a stray one, so the line is also read as a row of its own.
    findCells(text, mark, isSecret, spans);
    if (!openRow) return spans;
    const joined: Span[] = [];
    findCells(openRow + text, mark, isSecret, joined);
    for (const { start, end } of joined)
      if (end > openRow.length)
        spans.push({ start: Math.max(0, start - openRow.length), end: end - openRow.length });
    return spans;
  }

  #columnsOfLines(all: Cells, name: string): Columns | undefined {
    const lines = all.slice(0, MAX_TITLE_ROWS);
    const [first, second] = lines.filter((line) => matches(ANY_MARK, line));
    // Unless it is said to be lines, `["password", "email"]` is a list of names.
    const isOneColumn =
      isCredential(lines[0]) &&
      (HOLDS_ROWS.test(name) ||
        (lines.length > 2 && lines.slice(1).every(isPassword) && !areAlike(lines[0], lines[1])));
    const header = (isOneColumn ? lines[0] : second && first) as string | undefined;
    const columns = header ? this.#columnsOfLine(header) : undefined;
    if (columns) return { ...columns, header };
    return second === undefined ? undefined : this.#labelsOfLines(all, markIn(second as string));
  }

  /** For lines whose header is their first column, as in `Password,value`. */
  #labelsOfLines(lines: Cells, mark: string): Columns | undefined {
    const starts = (line: unknown): boolean =>
      isText(line) && this.isSecretRow(cellsIn(line.slice(0, MAX_LINE_LENGTH), mark)) && line.includes(mark);
    if (!lines.some(starts)) return undefined;
    const values = new Set(Array.from({ length: MAX_LABELED_VALUES }, (_, index) => index + 1));
    return { ...NO_COLUMNS, labels: [0], values, mark };
  }

  #columnsOfLine(line: string): Columns | undefined {
    if (line.length > MAX_LINE_LENGTH) return undefined;
    const mark = markIn(line);
    const columns = columnsOf(
      this.#readKey,
      mark === LINE_BREAK ? [unquoted(line.trim())].filter(isCredential) : namesIn(line, mark),
    );
    return columns && holdsSecrets(columns) ? { ...columns, mark } : undefined;
  }
}

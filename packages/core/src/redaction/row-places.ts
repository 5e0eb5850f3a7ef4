import { type Cells, type Columns, isText, MAX_COLUMNS, NO_COLUMNS } from "./columns.ts";
import { ANY_MARK, cellsIn, MAX_LINE_LENGTH, markIn, namesIn } from "./delimited.ts";
import { headsColumn, type Row } from "./later-headers.ts";
import { isChoice, isUsualColumn, type NameTest } from "./names.ts";
import type { Place } from "./place.ts";
import { isIndexed, isList, isObject } from "./plain.ts";
import { isNameAndValue, type Tables } from "./tables.ts";

const HEADING = /^[\p{L}\d _.#/()[\]*?-]{0,128}$/u;

/** A spreadsheet gives a heading such as 2027 as a number, and an empty one as `null`. */
const mayBeHeading = (cell: unknown): boolean => (isText(cell) ? HEADING.test(cell) : !isObject(cell));

/** Where each row or line of a list stands, given the headers above it. It reads no further than it is asked to. */
export class RowPlaces {
  readonly #rows: Cells;
  /** 0 for a list that has no rows. */
  readonly #length: number;
  readonly #tables: Tables;
  readonly #isSecret: NameTest;
  readonly #top: Place;
  /** The last first. A later header only adds columns, since it may be a row of data. */
  readonly #sections: { start: number; place: Place }[] = [];
  /** The first row has been read as the table's own header. */
  #read: number = 1;

  constructor(rows: Cells, top: Place, tables: Tables, isSecret: NameTest) {
    const [first] = rows;
    const mayBeTable = isText(first) || isList(first) || isIndexed(first);
    this.#rows = rows;
    this.#length = mayBeTable && top.columns?.item !== "column" ? rows.length : 0;
    this.#top = top;
    this.#tables = tables;
    this.#isSecret = isSecret;
  }

  at(index: number): Place {
    for (const end = Math.min(index, this.#length); this.#read < end; this.#read++) {
      const place = this.#sections[0]?.place ?? this.#top;
      const columns = this.#withColumnsOf(this.#read, place.columns ?? NO_COLUMNS);
      if (columns) this.#sections.unshift({ start: this.#read + 1, place: { ...place, columns } });
    }
    for (const { start, place } of this.#sections) if (start <= index) return place;
    return this.#top;
  }

  /** `undefined` unless the row is a header that names a further secret. */
  #withColumnsOf(index: number, known: Columns): Columns | undefined {
    const item = this.#rows[index];
    const mark =
      isText(item) && item.length <= MAX_LINE_LENGTH && ANY_MARK.test(item) ? markIn(item) : undefined;
    const names = mark ? namesIn(item as string, mark) : this.#tables.cellsOf(item);
    if (names.length < 2 || names.length > MAX_COLUMNS || !names.every(mayBeHeading)) return undefined;
    if (item === known.header || !names.some((name) => isText(name) && this.#isSecret(name)))
      return undefined;
    const cells = this.#textsOf(item, mark);
    if (!cells.every(mayBeHeading)) return undefined;
    const row = {
      cells,
      above: this.#textsOf(this.#rows[index - 1], mark),
      below: this.#textsOf(this.#rows[index + 1], mark),
    };
    const added = this.#secretColumns(row, known).filter((column) => !known.secrets.has(column));
    if (added.length === 0) return undefined;
    const secrets = new Set([...known.secrets, ...added]);
    return { ...known, width: known.width || cells.length, secrets, mark: known.mark ?? mark };
  }

  #secretColumns(row: Row, known: Columns): number[] {
    const { cells } = row;
    const secrets = cells.flatMap((cell, column) => (this.#isSecret(cell) ? column : []));
    if (cells.some(isUsualColumn) && !isNameAndValue(cells)) return secrets;
    const [first = 0] = secrets;
    // A secret's name may also label the value beside it.
    if (first === 0 || known.labels.includes(first) || isNameAndValue(cells)) return [];
    const [line] = this.#rows;
    const top = isText(line) ? this.#textsOf(line, markIn(line)) : [];
    return secrets.filter((column) =>
      headsColumn(row, column, known.choices.has(column) || isChoice(top[column] ?? "")),
    );
  }

  #textsOf(item: unknown, mark: string | undefined): string[] {
    if (isText(item)) return mark ? cellsIn(item.slice(0, MAX_LINE_LENGTH), mark) : [];
    const cells = this.#tables.cellsOf(item).slice(0, MAX_COLUMNS);
    return Array.from(cells, (cell) => (isText(cell) || typeof cell === "number" ? String(cell) : ""));
  }
}

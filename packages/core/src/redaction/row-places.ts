import {
  type Cells,
  type Columns,
  firstItemOf,
  isSecretKey,
  isText,
  MAX_COLUMNS,
  NO_COLUMNS,
  namesOf,
} from "./columns.ts";
import { ANY_MARK, cellsIn, MAX_LINE_LENGTH, markIn, namesIn, openRowOf } from "./delimited.ts";
import { labelledKeysOf, MAX_KEYS, secretKeysOf } from "./keyed-rows.ts";
import { headsColumn, mayBeHeading, type Row } from "./later-headers.ts";
import { isChoice, isUsualColumn, type NameTest } from "./names.ts";
import type { Place } from "./place.ts";
import { isIndexed, isList, isObject } from "./plain.ts";
import { firstCellOf, isNameAndValue, type Tables } from "./tables.ts";
import type { RowReader } from "./wrapped-rows.ts";

/** A spreadsheet gives a heading such as 2027 as a number, an empty one as `null`, and a styled one as an object. */
function textOf(cell: unknown): string {
  if (isText(cell)) return cell;
  if (typeof cell === "number") return String(cell);
  return isObject(cell) && Object.hasOwn(cell, "richText") ? (namesOf(cell)[0] ?? "") : "";
}

/** `undefined` if that adds nothing. */
function withKeys(known: Columns, keys: readonly string[]): Columns | undefined {
  if (keys.every((key) => isSecretKey(known, key))) return undefined;
  const all = new Set([...(known.keys ?? []), ...keys]);
  return { ...known, keys: all.size > MAX_KEYS ? "all" : all };
}

/** Where each row or line of a list stands, given the headers above it. It reads no further than it is asked to. */
export class RowPlaces {
  readonly #items: Cells;
  readonly #unwrap: RowReader | undefined;
  /** 0 for a list that has no rows. */
  readonly #length: number;
  /** Its rows are objects with named fields. */
  readonly #isKeyed: boolean;
  readonly #tables: Tables;
  readonly #isSecret: NameTest;
  readonly #top: Place;
  /** The last first. A later header only adds columns, since it may be a row of data. */
  readonly #sections: { start: number; place: Place }[] = [];
  /** By the index of the line that goes on with them. */
  #openRows: Map<number, string> | undefined;
  #read: number = 0;

  constructor(items: Cells, unwrap: RowReader | undefined, top: Place, tables: Tables, isSecret: NameTest) {
    const first = firstItemOf(items);
    const mayBeTable = isText(first) || isObject(first);
    this.#items = items;
    this.#unwrap = unwrap;
    this.#length = mayBeTable && top.columns?.item !== "column" ? items.length : 0;
    this.#isKeyed = isObject(first) && !isList(first) && !isIndexed(first);
    this.#top = top;
    this.#tables = tables;
    this.#isSecret = isSecret;
  }

  at(index: number): Place {
    const place = this.#underHeaders(index);
    const openRow = this.#openRows?.get(index);
    if (openRow && place.columns) return { ...place, columns: { ...place.columns, openRow } };
    if (!this.#isKeyed) return place;
    const labelled = labelledKeysOf(this.#items[index], this.#items[index - 1], this.#isSecret);
    const columns = withKeys(place.columns ?? NO_COLUMNS, labelled);
    return columns ? { ...place, columns } : place;
  }

  #row(index: number): unknown {
    return this.#unwrap ? this.#unwrap(index) : this.#items[index];
  }

  #underHeaders(index: number): Place {
    for (const end = Math.min(index, this.#length); this.#read < end; this.#read++) {
      const place = this.#sections[0]?.place ?? this.#top;
      const known = place.columns ?? NO_COLUMNS;
      const item = this.#items[this.#read];
      const row = this.#unwrap ? this.#unwrap(this.#read) : item;
      if (known.mark && isText(row)) this.#noteOpenRow(row, known.mark);
      let columns: Columns | undefined;
      if (this.#isKeyed)
        columns = withKeys(known, secretKeysOf(item, this.#items[this.#read + 1], this.#isSecret));
      if (!this.#isKeyed || this.#unwrap) columns ??= this.#withColumnsOf(row, this.#read, known);
      if (columns) this.#sections.unshift({ start: this.#read + 1, place: { ...place, columns } });
    }
    for (const { start, place } of this.#sections) if (start <= index) return place;
    return this.#top;
  }

  /** Splitting a CSV text into lines also splits each quoted cell that holds a line break. */
  #noteOpenRow(line: string, mark: string): void {
    let openRow = this.#openRows?.get(this.#read) ?? "";
    if (line.includes('"')) openRow = openRowOf((openRow + line).slice(0, MAX_LINE_LENGTH), mark);
    if (openRow) this.#openRows = (this.#openRows ?? new Map()).set(this.#read + 1, openRow);
  }

  /** `undefined` unless a list or a line is a header that names a further secret. The first is the table's own. */
  #withColumnsOf(item: unknown, index: number, known: Columns): Columns | undefined {
    if (index === 0 || item === known.header) return undefined;
    const mark =
      isText(item) && item.length <= MAX_LINE_LENGTH && ANY_MARK.test(item) ? markIn(item) : undefined;
    const names = mark ? namesIn(item as string, mark) : this.#tables.cellsOf(item);
    if (names.length < 2 || names.length > MAX_COLUMNS) return undefined;
    if (!names.some((name) => typeof name !== "number" && this.#isSecretHeading(textOf(name))))
      return undefined;
    const cells = this.#textsOf(item, mark);
    if (!cells.every(mayBeHeading)) return undefined;
    const row = {
      cells,
      above: this.#textsOf(this.#row(index - 1), mark),
      below: this.#textsOf(this.#row(index + 1), mark),
    };
    const added = this.#secretColumns(row, known).filter((column) => !known.secrets.has(column));
    if (added.length === 0) return undefined;
    const secrets = new Set([...known.secrets, ...added]);
    return { ...known, width: known.width || cells.length, secrets, mark: known.mark ?? mark };
  }

  #isSecretHeading(text: string): boolean {
    return mayBeHeading(text) && this.#isSecret(text);
  }

  #secretColumns(row: Row, known: Columns): number[] {
    const { cells } = row;
    const secrets = cells.flatMap((cell, column) => (this.#isSecret(cell) ? column : []));
    if (cells.some(isUsualColumn) && !isNameAndValue(cells)) return secrets;
    const [first = 0] = secrets;
    // A secret's name may also label the value beside it.
    if (first === firstCellOf(cells) || known.labels.includes(first) || isNameAndValue(cells)) return [];
    const line = this.#row(0);
    const top = isText(line) ? this.#textsOf(line, markIn(line)) : [];
    return secrets.filter((column) =>
      headsColumn(row, column, known.choices.has(column) || isChoice(top[column] ?? "")),
    );
  }

  #textsOf(item: unknown, mark: string | undefined): string[] {
    if (isText(item)) return mark ? cellsIn(item.slice(0, MAX_LINE_LENGTH), mark) : [];
    const cells = this.#tables.cellsOf(item).slice(0, MAX_COLUMNS);
    return Array.from(cells, textOf);
  }
}

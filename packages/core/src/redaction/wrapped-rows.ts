// A row may be an object around its cells or its line, as in `{ row: 2, values: [...] }`.
import { type Cells, firstItemOf, isText } from "./columns.ts";
import { ANY_MARK } from "./delimited.ts";
import { type Fields, isList, isObject, isOrdinary } from "./plain.ts";

const HOLDS_ROW = /^(?:(?:row_?)?(?:values|data|cells)|row|record|(?:raw_?)?line|raw)$/i;

export type RowReader = (index: number) => unknown;

function wrapperKeyOf(row: unknown, holdsRow: (value: unknown) => boolean): string | undefined {
  try {
    if (!isObject(row) || !isOrdinary(row)) return undefined;
    for (const key in row) if (HOLDS_ROW.test(key) && holdsRow((row as Fields)[key])) return key;
  } catch {
    // A getter has thrown, which the copy of that row will show.
  }
  return undefined;
}

function isCellsOrLine(value: unknown): boolean {
  return isList(value) ? !isObject(value[0]) : isText(value) && ANY_MARK.test(value);
}

/** Gives the cells or the line of each row, if rows are wrapped. The first may be a title. */
export function unwrapperOf(rows: Cells): RowReader | undefined {
  const first = firstItemOf(rows);
  if (!isObject(first) || isList(first)) return undefined;
  const key = wrapperKeyOf(first, isCellsOrLine) ?? wrapperKeyOf(rows[1], isCellsOrLine);
  if (key === undefined) return undefined;
  return (index) => {
    try {
      return Object(rows[index])[key];
    } catch {
      return undefined;
    }
  };
}

/** The names of a row that stands parsed beside its line, as in csv-parse's `{ record: { … }, raw }`. */
export function parsedNamesIn(holder: Fields): string[] {
  const key = wrapperKeyOf(holder, (value) => isObject(value) && !isList(value));
  return key === undefined ? [] : Object.keys(holder[key] as Fields);
}

// What a table's header says of its columns.
import { MAX_LABELS } from "./delimited.ts";
import type { KeyReader } from "./keys.ts";
import { isChoice } from "./names.ts";
import { type Fields, isList, isObject } from "./plain.ts";

export type Cells = readonly unknown[];

/** What a header says of the cells below it, by their indices. */
export interface Columns {
  width: number;
  secrets: ReadonlySet<number>;
  /** As in `["setting", "value"]`: a row's values are secret if one of its labels names a secret. */
  labels: readonly number[];
  values: ReadonlySet<number>;
  /** As `method`, whose cells may be the word "password". */
  choices: ReadonlySet<number>;
  /** Where rows are objects, the keys that hold secrets. Past a bound, all do. */
  keys?: ReadonlySet<string> | "all";
  /** Whether the header has no cell 0. */
  isFromOne?: boolean;
  /** The header itself, if it is one of the rows. */
  header?: Cells | string;
  /** What separates the cells, where rows are lines of text. */
  mark?: string;
  /** For a line that goes on with a quoted cell: its row's text up to that quote. */
  openRow?: string;
  /** What each item of the table is, where it is sure to be no single cell and no plain row. */
  item?: "line" | "column";
}

export const NO_COLUMNS: Columns = {
  width: 0,
  secrets: new Set(),
  labels: [],
  values: new Set(),
  choices: new Set(),
};
export const MAX_COLUMNS = 2048;
const MAX_BLANK_ROWS = 64;
const COLUMN_NAME = /^[^@=\r\n]{1,128}$/;
const NAME_OF_COLUMN =
  /^(?:(?:column|field)_?)?(?:name|field|key|id|label|title|header|text|accessor(?:key)?)$/i;

export const isText = (cell: unknown): cell is string => typeof cell === "string";

export const isBlank = (cell: unknown): boolean => cell === undefined || cell === null || cell === "";

/** A list's first item, after the empty rows that a sheet may start with. */
export function firstItemOf(items: Cells): unknown {
  return items[0] ?? items.slice(1, MAX_BLANK_ROWS).find((item) => !isBlank(item));
}

/** A column is given by its name, or by an object that holds it, perhaps as runs of rich text. */
export function namesOf(column: unknown): string[] {
  if (!isObject(column)) return isText(column) && COLUMN_NAME.test(column) ? [column] : [];
  const { richText } = column as Fields;
  if (isList(richText))
    return namesOf(
      richText
        .slice(0, MAX_LABELS)
        .map((run) => Object(run).text)
        .join(""),
    );
  const fields = Object.keys(column).filter((field) => NAME_OF_COLUMN.test(field));
  const names = (fields.length > 0 ? fields : ["value", "v"]).map((field) => (column as Fields)[field]);
  return names.filter((name) => !isObject(name)).flatMap(namesOf);
}

export function isSecretKey(columns: Columns | undefined, key: string): boolean {
  return columns?.keys === "all" || columns?.keys?.has(key) === true;
}

export function holdsSecrets(columns: Columns | undefined): boolean {
  return columns !== undefined && columns.secrets.size + columns.values.size > 0;
}

/** A list of names beside a row may be its header or only some of its fields, so the outer header's secrets count too. */
export function withOuterSecrets(own: Columns | undefined, outer: Columns | undefined): Columns | undefined {
  if (!own || !outer?.secrets.size) return own ?? outer;
  return { ...own, secrets: new Set([...own.secrets, ...outer.secrets]) };
}

export function columnsOf(readKey: KeyReader, header: Cells): Columns | undefined {
  const secrets = new Set<number>();
  const labels: number[] = [];
  const values = new Set<number>();
  const choices = new Set<number>();
  header.slice(0, MAX_COLUMNS).forEach((column, index) => {
    for (const { name, secret, role, kept } of namesOf(column).map(readKey)) {
      if (secret) secrets.add(index);
      else if (role === "label" && labels.length < MAX_LABELS) labels.push(index);
      else if ((role === "value" || role === "side") && !kept) values.add(index);
      else if (isChoice(name)) choices.add(index);
    }
  });
  // Before a value, a choice says what that value is.
  for (const index of values) choices.delete(index - 1);
  if (secrets.size + values.size + choices.size === 0) return undefined;
  return { width: header.length, secrets, labels, values, choices, isFromOne: header[0] === undefined };
}

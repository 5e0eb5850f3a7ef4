// Values that are named by their position: the cells of a table, and the parameters of a SQL statement.
import type { KeyReader } from "./keys.ts";
import { type Fields, isList, isObject } from "./plain.ts";
import { secretParameters } from "./sql.ts";

/** What a header says of the cells below it, by their indices. */
export interface Columns {
  secrets: ReadonlySet<number>;
  /** As in `["setting", "value"]`: a row's values are secret if one of its labels names a secret. */
  labels: readonly number[];
  values: ReadonlySet<number>;
  /** The header itself, if it is one of the rows. */
  header?: readonly unknown[];
}

const COLUMN_NAME = /^[^@=\r\n]{1,128}$/;
const NAME_OF_COLUMN =
  /^(?:(?:column|field)_?)?(?:name|field|key|id|label|title|header|text|accessor(?:key)?)$/i;
/** `["grant_type", "password"]` is a name and its value. */
const NAMES_A_CHOICE = /(?:type|kind|method|mode|field|action|scope|factor|step)$/i;
/** `["password", "user"]` may be a header. It may still be a pair, so it is masked as both. */
const USUAL_COLUMN = /(?:user|name|mail|login|account|(?<![a-z])id|host|url|site|role|owner)$/i;
const MAX_COLUMNS = 2048;
const MAX_LABELS = 8;
const MAX_TITLE_ROWS = 8;
const MAX_SCHEMA_DEPTH = 2;

/** A column is given by its name, or by an object that holds it. */
function namesOf(column: unknown): string[] {
  const names = isObject(column)
    ? Object.keys(column).flatMap((field) => (NAME_OF_COLUMN.test(field) ? [(column as Fields)[field]] : []))
    : [column];
  return names.filter((name): name is string => typeof name === "string" && COLUMN_NAME.test(name));
}

function columnsOf(header: readonly unknown[], readKey: KeyReader): Columns | undefined {
  const columns = { secrets: new Set<number>(), labels: [] as number[], values: new Set<number>() };
  header.slice(0, MAX_COLUMNS).forEach((column, index) => {
    for (const { secret, role, kept } of namesOf(column).map(readKey)) {
      if (secret) columns.secrets.add(index);
      else if (role === "label" && columns.labels.length < MAX_LABELS) columns.labels.push(index);
      else if ((role === "value" || role === "side") && !kept) columns.values.add(index);
    }
  });
  return columns.secrets.size + columns.values.size > 0 ? columns : undefined;
}

/** From the header or the statement that an object holds beside its rows, as in `{ columns, rows }`. */
export function columnsIn(holder: Fields, readKey: KeyReader, depth: number = 0): Columns | undefined {
  for (const name of Object.keys(holder)) {
    const { part } = readKey(name);
    if (part !== "header" && part !== "statement") continue;
    const value = holder[name];
    let columns: Columns | undefined;
    if (typeof value === "string") {
      const secrets = secretParameters(value, (column) => readKey(column).secret);
      if (secrets.size > 0) columns = { secrets, labels: [], values: new Set() };
    } else if (Array.isArray(value)) columns = columnsOf(value, readKey);
    else if (isObject(value) && depth < MAX_SCHEMA_DEPTH)
      columns = columnsIn(value as Fields, readKey, depth + 1);
    if (columns) return columns;
  }
  return undefined;
}

/** From a list's first row of several cells, if that is a header. */
export function columnsAtTop(rows: readonly unknown[], readKey: KeyReader): Columns | undefined {
  if (!isList(rows[0])) return undefined;
  const isRow = (row: unknown): row is unknown[] => isList(row) && row.length > 0;
  const first = rows.slice(0, MAX_TITLE_ROWS).filter(isRow);
  const header = first.find((row) => row.length > 1) ?? first[0];
  const isName = (cell: unknown): boolean => !cell || (typeof cell === "string" && COLUMN_NAME.test(cell));
  if (!header || header === rows.at(-1) || !header.slice(0, MAX_COLUMNS).every(isName)) return undefined;
  const columns = columnsOf(header, readKey);
  if (header.length === 2) {
    const [name, value] = header as [string, string];
    const isPair = columns?.secrets.has(0)
      ? !USUAL_COLUMN.test(value) && !columns.secrets.has(1)
      : NAMES_A_CHOICE.test(name);
    if (isPair) return undefined;
  }
  return columns && { ...columns, header };
}

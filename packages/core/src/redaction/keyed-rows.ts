// A library that keys each row by a sheet's first line leaves any later header among the values.
import { looksLikePassword } from "./commands.ts";
import { mayBeHeading } from "./later-headers.ts";
import { isCredential, isEvent, isUsualColumn, type NameTest, namesChoice } from "./names.ts";
import { type Fields, isList, isObject, isOrdinary } from "./plain.ts";

/** What SheetJS, Papa Parse and csvtojson call a column whose first cell is empty or absent. */
const GENERATED_KEY = /^(?:__EMPTY(?:_\d+)?|(?:_\d+)?|__parsed_extra|field\d+)$/;
export const MAX_KEYS = 256;
const NONE: readonly string[] = [];

/** The row's cells, each with its key, if all of them could be headings. Most rows fail at their first value. */
function headingsOf(row: Fields): [key: string, heading: string][] {
  const headings: [string, string][] = [];
  for (const key in row) {
    const value = row[key];
    for (const cell of key === "__parsed_extra" && isList(value) ? value : [value]) {
      if (typeof cell !== "string" || !mayBeHeading(cell) || headings.push([key, cell]) > MAX_KEYS) return [];
    }
  }
  return headings;
}

/** The keys under which `row`, if it is a header, names a secret. `below` is the next row. */
export function secretKeysOf(row: unknown, below: unknown, isSecret: NameTest): readonly string[] {
  try {
    if (!isObject(row) || !isOrdinary(row)) return NONE;
    const headings = headingsOf(row as Fields);
    const secrets = headings.filter(([, heading]) => isSecret(heading) && !isEvent(heading));
    if (secrets.length === 0) return NONE;
    const usual = new Set(headings.flatMap(([, heading]) => (isUsualColumn(heading) ? heading : []))).size;
    const standsOverSecrets = ([key]: [string, string]): boolean => {
      const cell = Object(below)[key];
      if (GENERATED_KEY.test(key) || usual > 1) return usual > 0 || !isUsualColumn(cell);
      return usual > 0 && typeof cell === "string" && looksLikePassword(cell);
    };
    return secrets.filter(standsOverSecrets).map(([key]) => key);
  } catch {
    // A getter has thrown, which the copy of that row will show.
    return NONE;
  }
}

function firstKeyOf(row: object): string {
  for (const key in row) return key;
  return "";
}

/** The keys of the values beside a credential's name, where a sheet's header is its first column. */
export function labelledKeysOf(row: unknown, above: unknown, isSecret: NameTest): readonly string[] {
  try {
    if (!isObject(row) || !isOrdinary(row)) return NONE;
    const first = firstKeyOf(row);
    const label = (row as Fields)[first];
    if (!isCredential(label) || !isSecret(label as string) || namesChoice(first)) return NONE;
    const others = Object.entries(row).slice(1);
    if (others.some(([, cell]) => isUsualColumn(cell))) return NONE;
    const isSheet =
      others.some(([key]) => GENERATED_KEY.test(key)) ||
      (isUsualColumn(Object(above)[first]) &&
        others.some(([, cell]) => typeof cell === "string" && looksLikePassword(cell)));
    return isSheet ? others.map(([key]) => key) : NONE;
  } catch {
    return NONE;
  }
}

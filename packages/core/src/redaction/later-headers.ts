// A second table may start anywhere below the first, with nothing but its header to show it.
import { looksLikePassword } from "./commands.ts";
import { foldName, isEvent, isSignInMethod, isUsualColumn } from "./names.ts";

/** The cells of a row that may be a header, and of its neighbours. */
export interface Row {
  cells: readonly string[];
  above: readonly string[];
  below: readonly string[];
}

const HEADING = /^[\p{L}\d _.#/()[\]*?-]{0,128}$/u;
/** In a list of commands, as for Redis, a key follows. */
const KEY_COMMAND = /^(?:[hm]?[gs]et(?:ex|nx|all)?|h?del|unlink|exists|p?expire|ttl|incr|decr)$/i;

export function mayBeHeading(cell: string): boolean {
  return HEADING.test(cell);
}

/** A row of data has its numbers where its neighbours have theirs. */
function sharesNumbers({ cells, above, below }: Row): boolean {
  const numbersIn = (row: readonly string[]): string => row.map((cell) => Number(/\d/.test(cell))).join("");
  const own = numbersIn(cells);
  return (
    own.includes("1") && own === numbersIn(below) && (above.some(isUsualColumn) || own === numbersIn(above))
  );
}

/** A heading differs from the cells beside and below it. */
function repeatsCell({ cells, above, below }: Row, column: number): boolean {
  const nameOf = (cell: string): string => foldName(cell.slice(cell.lastIndexOf(".") + 1));
  const name = nameOf(cells[column] ?? "");
  const earlier = above.some(isUsualColumn) ? [] : above;
  return cells.some(
    (cell, at) =>
      cell !== "" && at !== column && (cell === below[at] || cell === earlier[at] || nameOf(cell) === name),
  );
}

/** Whether a secret's name among a table's rows heads a column of its own. In doubt it does. */
export function headsColumn(row: Row, column: number, isUnderChoice: boolean): boolean {
  const below = row.below[column] ?? "";
  if (looksLikePassword(below)) return true;
  if (KEY_COMMAND.test(row.cells.find(Boolean) ?? "")) return false;
  if (isEvent(row.cells[column] ?? "") || isUsualColumn(below)) return false;
  if (sharesNumbers(row) || repeatsCell(row, column)) return false;
  return !isUnderChoice || !isSignInMethod(below);
}

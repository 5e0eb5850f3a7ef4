// A second table may start anywhere below the first, with nothing but its header to show it.
import { looksLikePassword } from "./commands.ts";
import { isEvent, isSignInMethod, isUsualColumn } from "./names.ts";

/** The cells of a row that may be a header, and of its neighbours. */
export interface Row {
  cells: readonly string[];
  above: readonly string[];
  below: readonly string[];
}

/** Unlike a header, a row of data has its numbers where its neighbours have theirs. */
function sharesNumbers({ cells, above, below }: Row): boolean {
  const numbersIn = (row: readonly string[]): string => row.map((cell) => Number(/^\d/.test(cell))).join("");
  const own = numbersIn(cells);
  return (
    own.includes("1") && own === numbersIn(below) && (above.some(isUsualColumn) || own === numbersIn(above))
  );
}

/** Whether a secret's name among a table's rows heads a column of its own. In doubt it does. */
export function headsColumn(row: Row, column: number, isUnderChoice: boolean): boolean {
  const below = row.below[column] ?? "";
  if (looksLikePassword(below)) return true;
  if (isEvent(row.cells[column] ?? "") || isUsualColumn(below) || sharesNumbers(row)) return false;
  return !isUnderChoice || !isSignInMethod(below);
}

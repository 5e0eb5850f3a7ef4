import { escapeText } from "@sealtrail/core/internal";
import { figure } from "./output.ts";

const MAX_CELL = 60;

/** A number is a count, and stands to the right. */
export type Cell = string | number | undefined;

function textOf(cell: Cell, isLast: boolean): string {
  if (typeof cell === "number") return figure(cell);
  const text = escapeText(String(cell ?? "-"));
  return isLast || text.length <= MAX_CELL ? text : `${text.slice(0, MAX_CELL - 1).toWellFormed()}…`;
}

/** Takes rows in several goes. The headings come with the first, and columns only ever widen. */
export class Table {
  readonly #widths: number[] = [];
  #headings: readonly string[] | undefined;

  constructor(headings: readonly string[]) {
    this.#headings = headings;
  }

  lines(rows: readonly (readonly Cell[])[]): string[] {
    const [first] = rows;
    if (!first) return [];
    const last = first.length - 1;
    const texts = (this.#headings ? [this.#headings, ...rows] : rows).map((row) =>
      row.map((cell, column) => textOf(cell, column === last)),
    );
    this.#headings = undefined;
    for (const row of texts) {
      for (const [column, text] of row.entries())
        this.#widths[column] = Math.max(this.#widths[column] ?? 0, text.length);
    }
    const pad = (text: string, column: number): string => {
      const width = this.#widths[column] ?? 0;
      if (typeof first[column] === "number") return text.padStart(width);
      return column === last ? text : text.padEnd(width);
    };
    return texts.map((row) => row.map(pad).join("  "));
  }
}

/** Joins blocks of lines, with a blank line between those that have any. */
export function paragraphs(blocks: readonly (readonly string[])[]): string[] {
  return blocks.flatMap((block) => (block.length > 0 ? ["", ...block] : [])).slice(1);
}

import { COLUMNS, type Row } from "@sealtrail/core/store";
import pg from "pg";
import type { Statement } from "./round-trip.ts";
import { SQL_TYPES } from "./schema.ts";

type Cell = Row[keyof Row];

const NAMES = Object.keys(COLUMNS) as (keyof Row)[];
const ARRAYS = NAMES.map((name, index) => `unnest($${index + 1}::${SQL_TYPES[COLUMNS[name]]}[])`).join(", ");
const ELEMENT_TYPES = { text: pg.types.builtins.TEXT, integer: pg.types.builtins.INT8 };

const HEADER_BYTES = 20;
const LENGTH_BYTES = 4;
const INTEGER_BYTES = 8;
const MAX_BYTES_PER_CHARACTER = 3;
const NULL_LENGTH = -1;

function roomFor(table: readonly Cell[][]): number {
  let room = HEADER_BYTES * NAMES.length;
  for (const cells of table) {
    for (const cell of cells) {
      room +=
        LENGTH_BYTES + (typeof cell === "string" ? cell.length * MAX_BYTES_PER_CHARACTER : INTEGER_BYTES);
    }
  }
  return room;
}

/** Each column as an array in PostgreSQL's binary format, which neither side has to escape or parse. */
function columnArrays(rows: readonly Row[]): Buffer[] {
  const table: Cell[][] = rows.map(Object.values);
  const bytes = Buffer.allocUnsafe(roomFor(table));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  return NAMES.map((name, column) => {
    const start = end;
    // One dimension, which may hold nulls; the type of its elements, their number and the first index.
    for (const word of [1, 1, ELEMENT_TYPES[COLUMNS[name]], rows.length, 1])
      end = bytes.writeInt32BE(word, end);
    for (const cells of table) {
      const cell = cells[column];
      const at = end + LENGTH_BYTES;
      let length = NULL_LENGTH;
      if (typeof cell === "string") {
        length = bytes.write(cell, at);
      } else if (typeof cell === "number") {
        view.setBigInt64(at, BigInt(cell));
        length = INTEGER_BYTES;
      }
      view.setInt32(end, length);
      end = at + Math.max(length, 0);
    }
    return bytes.subarray(start, end);
  });
}

export function insertRows(table: string, rows: readonly Row[]): Statement {
  return { text: `INSERT INTO ${table} (${NAMES.join(", ")}) SELECT ${ARRAYS}`, values: columnArrays(rows) };
}

import { COLUMNS, type Row } from "@sealtrail/core/store";
import pg from "pg";
import type { Statement } from "./round-trip.ts";
import { SQL_TYPES } from "./schema.ts";

const NAMES = Object.keys(COLUMNS) as (keyof Row)[];
const ARRAYS = NAMES.map((name, index) => `unnest($${index + 1}::${SQL_TYPES[COLUMNS[name]]}[])`).join(", ");
const ELEMENT_TYPES = { text: pg.types.builtins.TEXT, integer: pg.types.builtins.INT8 };

const HEADER_BYTES = 20;
const MAX_BYTES_PER_CHARACTER = 3;
const NULL_LENGTH = -1;

/** One column as an array in PostgreSQL's binary format, which neither side has to escape or parse. */
function columnArray(rows: readonly Row[], name: keyof Row): Buffer {
  const values = rows.map((row) => row[name]);
  let room = HEADER_BYTES;
  for (const value of values)
    room += 4 + (typeof value === "string" ? value.length * MAX_BYTES_PER_CHARACTER : 8);
  const array = Buffer.allocUnsafe(room);

  // One dimension, which may hold nulls; the type of its elements, their number and the first index.
  let end = 0;
  for (const word of [1, 1, ELEMENT_TYPES[COLUMNS[name]], values.length, 1])
    end = array.writeInt32BE(word, end);
  for (const value of values) {
    if (value === null) {
      end = array.writeInt32BE(NULL_LENGTH, end);
    } else if (typeof value === "number") {
      end = array.writeBigInt64BE(BigInt(value), array.writeInt32BE(8, end));
    } else {
      const length = array.write(value, end + 4);
      end = array.writeInt32BE(length, end) + length;
    }
  }
  return array.subarray(0, end);
}

export function insertRows(table: string, rows: readonly Row[]): Statement {
  return {
    text: `INSERT INTO ${table} (${NAMES.join(", ")}) SELECT ${ARRAYS}`,
    values: NAMES.map((name) => columnArray(rows, name)),
  };
}

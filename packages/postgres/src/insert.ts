import type { Append, ColumnType, Dialect, Insert, SqlValue } from "@sealtrail/core/store";
import pg from "pg";
import { SQL_TYPES } from "./schema.ts";

type Cell = SqlValue | null;

const { TEXT, INT4, INT8, FLOAT8, BYTEA } = pg.types.builtins;
const ELEMENT_TYPES: Record<ColumnType, number> = {
  text: TEXT,
  int32: INT4,
  int64: INT8,
  real: FLOAT8,
  bytes: BYTEA,
};
const HEADER_BYTES = 20;
const LENGTH_BYTES = 4;
const NUMBER_BYTES = 8;
const MAX_BYTES_PER_CHARACTER = 3;
const NULL_LENGTH = -1;

/** Gives how many bytes it wrote. */
function writeCell(bytes: Buffer, at: number, type: ColumnType, cell: SqlValue): number {
  if (typeof cell === "string") return bytes.write(cell, at, type === "bytes" ? "hex" : "utf8");
  if (type === "int32") return bytes.writeInt32BE(cell, at) - at;
  if (type === "real") return bytes.writeDoubleBE(cell, at) - at;
  bytes.writeInt32BE(Math.floor(cell / 2 ** 32), at);
  return bytes.writeUInt32BE(cell >>> 0, at + 4) - at;
}

/** A column as an array in PostgreSQL's binary format, which neither side has to escape or parse. */
function columnArray(table: readonly Cell[][], column: number, type: ColumnType): Buffer {
  let room = HEADER_BYTES;
  for (const cells of table) {
    const cell = cells[column];
    room += LENGTH_BYTES + (typeof cell === "string" ? cell.length * MAX_BYTES_PER_CHARACTER : NUMBER_BYTES);
  }
  const bytes = Buffer.allocUnsafe(room);
  let end = 0;
  // One dimension, which may hold nulls; the type of its elements, their number and the first index.
  for (const word of [1, 1, ELEMENT_TYPES[type], table.length, 1]) end = bytes.writeInt32BE(word, end);
  for (const cells of table) {
    const cell = cells[column] as Cell;
    const length = cell === null ? NULL_LENGTH : writeCell(bytes, end + LENGTH_BYTES, type, cell);
    end = bytes.writeInt32BE(length, end) + Math.max(length, 0);
  }
  return bytes.subarray(0, end);
}

function insertOf(
  dialect: Dialect,
  { table: name, columns, rows, onConflict = "" }: Insert,
): { text: string; values: Buffer[] } {
  const table: Cell[][] = rows.map(Object.values);
  // A column with no value is left out, which spares the server from planning it.
  const used = Object.entries(columns)
    .map(([column, type], index) => ({ column, type, index }))
    .filter(({ index }) => table.some((cells) => cells[index] !== null));
  return {
    text: `INSERT INTO ${dialect.table(name)} (${used.map(({ column }) => column).join(", ")})
      SELECT ${used.map(({ type }) => `unnest(?::${SQL_TYPES[type]}[])`).join(", ")} WHERE (SELECT holds FROM guard) ${onConflict}`,
    values: used.map(({ type, index }) => columnArray(table, index, type)),
  };
}

/** One statement, whose only row says whether the guard held. */
export function appendStatement(
  dialect: Dialect,
  { guard, inserts }: Append,
): [text: string, values: (SqlValue | Buffer)[]] {
  const parts = inserts.filter(({ rows }) => rows.length > 0).map((insert) => insertOf(dialect, insert));
  return [
    `WITH guard AS (SELECT ${guard.where} AS holds) ${parts.map(({ text }, index) => `, insert_${index} AS (${text})`).join("")}
     SELECT holds::integer FROM guard`,
    [...guard.values, ...parts.flatMap(({ values }) => values)],
  ];
}

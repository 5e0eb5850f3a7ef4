import { blankRow, type ColumnType } from "./driver.ts";
import { STEP_COLUMNS, TARGET_COLUMNS } from "./row.ts";

/** Rows in the binary format of PostgreSQL's COPY, which costs the server and the event loop least. */
export interface Copied {
  columns: readonly string[];
  bytes: Uint8Array<ArrayBuffer>;
}

const HEADER_BYTES = 19;
const TYPES: Readonly<Record<string, ColumnType>> = {
  ...STEP_COLUMNS,
  ...TARGET_COLUMNS,
  tenant_bytes: "int32",
};

function valueAt(data: Buffer, start: number, length: number, type: ColumnType | undefined): string | number {
  if (type === "int32") return data.readInt32BE(start);
  if (type === "int64") return data.readInt32BE(start) * 2 ** 32 + data.readUInt32BE(start + 4);
  if (type === "real") return data.readDoubleBE(start);
  return data.toString(type === "bytes" ? "hex" : "utf8", start, start + length);
}

/** Gives bytes as hex. With `only`, a row has no more than those columns. */
export function* readCopied<Row>(
  { columns, bytes }: Copied,
  only: readonly string[] = columns,
): Generator<Row> {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const fields = columns.map((name) => (only.includes(name) ? { name, type: TYPES[name] } : undefined));
  const blank = blankRow(only);
  // Each row starts with its number of fields, and each field with its length. Both are -1 for none.
  for (let at = HEADER_BYTES; data.readInt16BE(at) > 0; ) {
    const row = { ...blank };
    at += 2;
    // By index: inside a generator, an iterator would make an object for each field.
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const length = data.readInt32BE(at);
      at += 4;
      if (length < 0) continue;
      if (field) row[field.name] = valueAt(data, at, length, field.type);
      at += length;
    }
    yield row as Row;
  }
}

import type { StoredEntry } from "../../format/entry.ts";
import type { BareSeal } from "../../format/page.ts";
import { type EntryRow, type StoredShape, splitSeal, toStoredEntry } from "./decode.ts";
import type { Dialect } from "./driver.ts";
import type { TargetRow } from "./row.ts";
import { SHAPE_FILTERS, type ShapeRow, shapeRow } from "./shapes.ts";

export type SelectedShape = ShapeRow & { bytes: number };
export type SelectedTarget = Omit<TargetRow, "chain">;
export type SelectedSeal = Pick<EntryRow, "seq" | "seal">;

export interface SelectedRows {
  /** As `entryFields` selects them: bytes are hex in either case, and empty or `null` for NULL. */
  rows: EntryRow[];
  shapes: SelectedShape[];
  /** For a check. They and the rows are in the order of `seq`. */
  targets?: SelectedTarget[] | undefined;
  /** For `sealsOnly`: the rows that are not among `rows`. */
  seals?: SelectedSeal[] | undefined;
}

const PLAIN_COLUMNS = [
  "chain",
  "seq",
  "time",
  "shape",
  "tenant",
  "duration_ms",
  "response_size",
  "rest",
  "actor",
  "content",
  "verbatim",
];
const BYTES_COLUMNS = ["tail", "seal", "actor_salt", "content_salt"];
export const ENTRY_COLUMNS: readonly string[] = [...PLAIN_COLUMNS, ...BYTES_COLUMNS];

export function entryFields({ hex, anyCaseHex = hex }: Dialect): string {
  return [...PLAIN_COLUMNS, ...BYTES_COLUMNS.map((name) => `${anyCaseHex(name)} AS ${name}`)].join(", ");
}

export const SHAPE_FIELDS = `*, ${SHAPE_FILTERS.map((name) => `coalesce(octet_length(${name}), 0)`).join(" + ")} AS bytes`;

export function readShapes(rows: readonly SelectedShape[]): Map<number, StoredShape> {
  const shapes = new Map<number, StoredShape>();
  for (const row of rows) {
    try {
      const fields = JSON.parse(row.fields);
      const expected = shapeRow(row.id, JSON.stringify(fields));
      const bytes = Buffer.byteLength(SHAPE_FILTERS.map((name) => expected[name]).join(""));
      const edited = [...SHAPE_FILTERS, "named" as const, "fields" as const].find(
        (name) => row[name] !== expected[name],
      );
      shapes.set(row.id, {
        fields,
        edited: edited ?? (bytes === row.bytes ? undefined : "shape"),
      });
    } catch {
      // Its records read as unreadable.
    }
  }
  return shapes;
}

function lowerOrNull(hex: string | null): string | null {
  return hex ? hex.toLowerCase() : null;
}

export function* decodeRows({
  rows,
  shapes,
  targets,
}: Omit<SelectedRows, "rows"> & { rows: Iterable<EntryRow> }): Generator<StoredEntry> {
  const shapeOf = readShapes(shapes);
  let next = 0;
  const targetKeysOf = (all: SelectedTarget[], { seq, time }: EntryRow): number[] => {
    const keys: number[] = [];
    for (let one = all[next]; one && one.seq <= seq; one = all[++next])
      if (one.seq === seq) keys.push(one.target_time === time ? one.target_key : Number.NaN);
    return keys;
  };
  for (const row of rows) {
    row.tail = lowerOrNull(row.tail) ?? "";
    row.seal = lowerOrNull(row.seal);
    row.actor_salt = lowerOrNull(row.actor_salt);
    row.content_salt = lowerOrNull(row.content_salt);
    yield toStoredEntry(row, shapeOf.get(row.shape), targets && targetKeysOf(targets, row));
  }
}

export function decodeSeal({ seq, seal }: SelectedSeal): BareSeal {
  const { prev_hash, hash, key_id } = splitSeal(lowerOrNull(seal));
  return { seq, prev_hash, hash, key_id };
}

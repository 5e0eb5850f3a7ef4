import type { NewRecord } from "../../ports/database.ts";
import type { Insert } from "./driver.ts";
import {
  LOG_COLUMNS,
  type Row,
  STEP_COLUMNS,
  type StepRow,
  TARGET_COLUMNS,
  type TargetRow,
  tableOf,
  targetKeysOf,
  toStepRow,
} from "./row.ts";
import { NEW_TABLES } from "./schema.ts";
import { SHAPE_COLUMNS, type ShapeRow } from "./shapes.ts";

/** Gathers the rows that some records make in each table. */
export class RecordInserts {
  readonly #shapes: Set<ShapeRow> = new Set();
  readonly #log: Row[] = [];
  readonly #steps: StepRow[] = [];
  readonly #targets: TargetRow[] = [];

  /** Without a `shape`, it is known to be stored. */
  add(record: NewRecord, row: Row, shape: ShapeRow | undefined): void {
    const { chain, seq, time } = row;
    if (shape) this.#shapes.add(shape);
    if (tableOf(chain) === "steps") this.#steps.push(toStepRow(row, record));
    else this.#log.push(row);
    for (const key of targetKeysOf(record.indexed))
      this.#targets.push({ seq, target_time: time, target_key: key, chain });
  }

  list(): Insert[] {
    // In one order, so that two writers of the same new shapes cannot wait for each other.
    const shapes = [...this.#shapes].sort((a, b) => a.id - b.id);
    const inserts: Insert[] = [
      { table: "shapes", columns: SHAPE_COLUMNS, rows: shapes, onConflict: "ON CONFLICT DO NOTHING" },
      { table: "log", columns: LOG_COLUMNS, rows: this.#log },
      { table: "steps", columns: STEP_COLUMNS, rows: this.#steps },
      { table: "targets", columns: TARGET_COLUMNS, rows: this.#targets },
    ];
    return inserts.filter(({ rows }) => rows.length > 0);
  }
}

export function stateInsert(values: Iterable<[name: string, value: string]>): Insert {
  return {
    table: "state",
    columns: NEW_TABLES.state.columns,
    rows: [...values].map(([name, value]) => ({ name, value })),
    onConflict: "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
  };
}

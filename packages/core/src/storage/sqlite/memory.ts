import { readRecord } from "../../format/entry.ts";
import type { Change } from "../../ports/database.ts";
import type { StoreSink } from "../../ports/store.ts";
import type { AuditRecord } from "../../record/record.ts";
import { SqlDatabase } from "../sql/database.ts";
import type { EntryRow } from "../sql/decode.ts";
import { decodeRows, entryFields, type SelectedShape, SHAPE_FIELDS } from "../sql/selected-rows.ts";
import { createStore } from "../store.ts";
import { Connection } from "./connection.ts";
import { SqliteDriver } from "./driver.ts";
import { explainFault } from "./faults.ts";
import { newSecret } from "./key-file.ts";
import { ownLocation } from "./locate.ts";
import { SQLITE } from "./schema.ts";

export interface MemorySink extends StoreSink {
  /** What has been committed, in that order. Await `service.flush()` first. */
  readonly records: AuditRecord[];
}

class MemoryDriver extends SqliteDriver {
  readonly #connection: Connection = new Connection(":memory:", ownLocation());

  connection(): Connection {
    return this.#connection;
  }

  protected explain(error: unknown): unknown {
    return explainFault(error, this.name, "read");
  }

  async scrub(): Promise<void> {}

  async close(): Promise<void> {}
}

class MemoryDatabase extends SqlDatabase {
  /** The place of each record among all that were committed, which the two tables alone do not give. */
  readonly order: Map<string, number> = new Map();

  override async write(change: Change): Promise<boolean> {
    for (const { entry } of change.records.toSorted(
      (a, b) => Number(a.ordinal === undefined) - Number(b.ordinal === undefined),
    )) {
      this.order.set(`${entry.seq} ${entry.chain}`, this.order.size);
    }
    return super.write(change);
  }
}

/**
 * A full store that ends with the process, for tests. Services that are given the same sink share it.
 *
 * @example
 * const service = createAuditService({ sink: memorySink() });
 */
export function memorySink(): MemorySink {
  const driver = new MemoryDriver("in memory");
  const database = new MemoryDatabase(driver);
  const secret = newSecret();
  const all = <Row>(text: string): Row[] => driver.connection().prepare(text).all() as Row[];
  return {
    volatile: true,
    openStore: (settings) => createStore(database, settings),
    generatedSecret: () => secret,
    get records(): AuditRecord[] {
      if (database.order.size === 0) return [];
      const shapes = all<SelectedShape>(`SELECT ${SHAPE_FIELDS} FROM audit_shapes`);
      const placeOf = ({ seq, chain }: EntryRow): number => database.order.get(`${seq} ${chain}`) ?? 0;
      const rows = ["audit_log", "audit_steps"]
        .flatMap((table) => all<EntryRow>(`SELECT ${entryFields(SQLITE)} FROM ${table}`))
        .sort((a, b) => placeOf(a) - placeOf(b));
      return Array.from(decodeRows({ rows, shapes }), readRecord);
    },
  };
}

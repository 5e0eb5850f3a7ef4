import { Mutex } from "../../base/mutex.ts";
import type { StoreSink } from "../../ports/store.ts";
import type { AuditRecord } from "../../record/record.ts";
import type { ReadableDatabase, StoreMeta, WritableDatabase } from "../sql/database.ts";
import { RECORD_FIELDS, type RecordRow, readRecord } from "../sql/row.ts";
import { sqlStore } from "../sql-store.ts";
import { Connection } from "./driver.ts";
import { noStore } from "./faults.ts";
import { newSecret } from "./key-file.ts";
import { ownLocation } from "./locate.ts";
import { snapshotOver } from "./schema.ts";
import { createStore, inTransaction } from "./writes.ts";

export interface MemorySink extends StoreSink {
  /** What has been committed, in that order. Await `service.flush()` first. */
  readonly records: AuditRecord[];
}

/**
 * A full store that ends with the process, for tests. Services that are given the same sink share it.
 *
 * @example
 * const service = createAuditService({ sink: memorySink() });
 */
export function memorySink(): MemorySink {
  const connection = new Connection(":memory:", ownLocation());
  const secret = newSecret();
  const mutex = new Mutex();
  let meta: StoreMeta | undefined;

  const database: ReadableDatabase & WritableDatabase = {
    open: (fresh) =>
      mutex.run(async () => {
        meta ??= fresh && (await createStore(connection, fresh));
        return meta ?? Promise.reject(noStore("memory"));
      }),
    write: (work) => mutex.run(() => inTransaction(connection, work)),
    read: (work) =>
      mutex.run(() => (meta ? work(snapshotOver(connection)) : Promise.reject(noStore("memory")))),
    close: async () => {},
  };

  return {
    volatile: true,
    openStore: (settings) => sqlStore(database, settings),
    generatedSecret: () => secret,
    get records(): AuditRecord[] {
      const rows: unknown[] = meta
        ? connection.prepare(`SELECT ${RECORD_FIELDS} FROM audit_entries`).all()
        : [];
      return (rows as RecordRow[]).map(readRecord);
    },
  };
}

import type { Store, StoreSettings } from "../ports/store.ts";
import { Ledger } from "./ledger/ledger.ts";
import type { ReadableDatabase, WritableDatabase } from "./sql/database.ts";

/** A whole store from a database's SQL: sealing, executions, erasure and pruning are all added here. */
export function sqlStore(database: ReadableDatabase & WritableDatabase, settings: StoreSettings): Store {
  return { reader: database, ledger: new Ledger(database, settings), close: () => database.close() };
}

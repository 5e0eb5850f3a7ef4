import type { Database } from "../ports/database.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { Store, StoreSettings } from "../ports/store.ts";
import { ChainLedger } from "./ledger/ledger.ts";

/**
 * A whole store from a database: sealing, executions and concurrency are added here. A `reader` with
 * connections of its own keeps slow queries from holding up the gate.
 */
export function createStore(
  database: Database,
  settings: StoreSettings,
  reader: StoreReader = database,
): Store {
  return { reader, ledger: new ChainLedger(database, settings), close: () => database.close() };
}

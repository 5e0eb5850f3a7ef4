import { eraseFromJournals, type JournalEraser, type Trail } from "@sealtrail/core/internal";
import type { GlobalOptions } from "./arguments/command.ts";
import { sinkOf } from "./store.ts";

/** Reaches the journals that wait for this store in the audit folder. */
export async function journalEraser(options: GlobalOptions, trail: Trail): Promise<JournalEraser> {
  const store = {
    sink: await sinkOf(options),
    keys: trail.keys(),
    storeId: (await trail.reader.meta()).store_id,
  };
  return (partsToErase) => eraseFromJournals(store, partsToErase);
}

import type { AuditRecord } from "../record/record.ts";
import type { StoreSink } from "./store.ts";

/** A destination that can only be written to. */
export interface Sink {
  /**
   * Resolves once the records are durable. After a rejection or a timeout (`signal` aborts) the same
   * records are offered again, so a record may be seen twice; its `id` tells.
   */
  append(records: AuditRecord[], signal: AbortSignal): Promise<void>;
  /** For a process that is ending: stores the records before it returns, and says whether it could. */
  appendSync?(records: AuditRecord[]): boolean;
  /** Names the destination for its journal. Without it, only the same program, started alike, takes that over. */
  spoolName?: string;
}

/** For an `append` that only writes NDJSON: a way to give it that text, and spare both sides the records. */
export const textAppenders: WeakMap<Sink["append"], (ndjson: string) => Promise<void>> = new WeakMap();

export function isStoreSink(sink: Sink | StoreSink): sink is StoreSink {
  return "openStore" in sink;
}

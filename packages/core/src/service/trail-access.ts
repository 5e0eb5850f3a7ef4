import type { PartsToErase } from "../delivery/journal/abandoned.ts";
import type { Keyring } from "../format/keys.ts";
import type { Trail } from "../trail/trail.ts";

/** How a service's reading methods reach its store. Each names its task, for the error on a write-only sink. */
export interface TrailAccess {
  /** Throws if the sink is write-only or the service is closed. */
  trail(task: string): Trail;
  /** The same, once every earlier record is stored. */
  flushedTrail(task: string): Promise<Trail>;
  /** Throws while there is no key to be had. */
  keys(): Keyring;
  /** Erases parts of the records that wait on disk for this store, and counts those that it could not clear. */
  eraseFromJournals(partsToErase: PartsToErase): { erased: number; left: number };
}

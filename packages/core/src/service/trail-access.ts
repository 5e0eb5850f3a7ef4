import type { Keyring } from "../format/keys.ts";
import type { JournalEraser } from "../trail/erasure.ts";
import type { Trail } from "../trail/trail.ts";

/** How a service's reading methods reach its store. Each names its task, for the error on a write-only sink. */
export interface TrailAccess {
  /** Throws if the sink is write-only or the service is closed. */
  trail(task: string): Trail;
  /** The same, once every earlier record is stored. */
  flushedTrail(task: string): Promise<Trail>;
  /** Throws while there is no key to be had. */
  keys(): Keyring;
  /** Erases parts of the records that wait in journals or the outbox, and counts those that it could not clear. */
  eraseFromJournals: JournalEraser;
}

import type { Batch, Committed } from "../ports/store.ts";
import type { Draft } from "../record/draft.ts";

/** Where delivery sends its batches: a store, or a write-only sink with a seal in front of it. */
export interface Destination {
  commit(batch: Batch, attempt: { readonly signal: AbortSignal }): Promise<Committed>;
  /** For a process that is ending: blocks until the batches are durable, and says whether they are. */
  commitNow?: (batches: Batch[]) => boolean;
  /** Gives drafts, in place, the form in which they will be offered, and says whether any changed. */
  prepare?(drafts: Draft[]): boolean;
}

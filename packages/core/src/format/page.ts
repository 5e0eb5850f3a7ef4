import type { ChainPage, Entry, StoredEntry } from "./entry.ts";

/** What is known of a record whose texts were not read. */
export type BareSeal = Pick<Entry, "seq" | "prev_hash" | "hash" | "key_id">;

/** A page whose entries are made as they are read, once, so that each is garbage before the next. */
export interface StreamedPage extends Omit<ChainPage, "entries"> {
  entries: Iterable<StoredEntry>;
  /** In the order of `seq`: the records that a scan with `sealsOnly` left out of `entries`. */
  seals?: BareSeal[];
}

import type { Head } from "../format/chains.ts";
import type { Entry, StoredEntry } from "../format/entry.ts";
import type { Indexed } from "../record/draft.ts";
import type { Execution } from "../record/execution.ts";
import type { StoreMeta, StoreReader } from "./reader.ts";
import type { Amendment } from "./store.ts";

/** A sealed record, with its texts already parsed for a database to index. */
export interface NewRecord {
  entry: Entry;
  indexed: Indexed;
  /** On a step: how many steps of its execution came before. Unique for an instance and an `audit_ref`. */
  ordinal?: number;
  /** In an execution chain: how many anchors the chain has ever had, this record included. */
  anchors?: number;
  /** 16 bytes in hex that stand for an idempotency key. Unique. */
  once?: string;
}

/** A keyed hash of an erased subject, for records with an id before `before_id`. */
export interface Tombstone {
  subject: string;
  before_id: string;
}

/** An execution as it is stored. */
export interface Progress {
  execution: Execution;
  tenant_id: string | undefined;
  steps: number;
}

export interface ChainEnd {
  entry: StoredEntry;
  /** As in `NewRecord`, and 0 in other chains. */
  anchors: number;
}

/** What one transaction does. Records' ids are unique, and so are their `chain` and `seq`. */
export interface Change extends Pick<Amendment, "erase" | "remove" | "prune" | "state"> {
  records: NewRecord[];
  /** Each is the last record of its chain. `seq` 0 says that the chain is empty. */
  follows: Head[];
  /** Exactly `count` tombstones have a `before_id` past `id`. */
  tombstonesPast?: { id: string; count: number };
  /** The instance has had at most this many anchors. Writers that say this take turns. */
  anchorsAtMost?: { instance: string; count: number };
  /** The state does not have this value under this name. */
  unless?: { name: string; value: string };
  tombstones?: Tombstone[];
}

/** All that a store needs of a database. Sealing, executions and concurrency are added by `createStore`. */
export interface Database extends StoreReader {
  /**
   * Connects for writing, and brings an older format up to date. If there is no store and `fresh` is given,
   * it creates one, safely among racing processes. Called again after each failure.
   */
  open(fresh: StoreMeta | undefined): Promise<StoreMeta>;
  /**
   * Resolves once the change is durable, or to `false`, with nothing changed, if one of its conditions does
   * not hold or something unique is taken. After adding tombstones, it waits for writes that began earlier.
   */
  write(change: Change): Promise<boolean>;
  /** Those of these ids and `once` keys that are taken. */
  findTaken(ids: readonly string[], onceKeys: readonly string[]): Promise<Set<string>>;
  /** Like `executions`, with what their next steps need. */
  progress(instance: string, refs: readonly string[]): Promise<Map<string, Progress>>;
  tombstones(pastId: string): Promise<Tombstone[]>;
  /** The last record of each of the instance's chains. The control chain's instance is the empty text. */
  chainEnds(instance: string): Promise<ChainEnd[]>;
  /** Removes erased bytes that the database's files still hold, where it can. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

import { parseInput } from "../base/input.ts";
import type { Keyring } from "../format/keys.ts";
import { type KeyOptions, keySource } from "../format/secrets.ts";
import { type CheckedFilter, type Filter, filterSchema } from "../ports/filter.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { Ledger, Store, StoreSink } from "../ports/store.ts";
import type { CheckpointPlace } from "./kept-checkpoints.ts";
import { type Page, type Query, queryPage, querySchema } from "./query.ts";

export const DEFAULT_SUBJECT_TYPES: readonly string[] = ["user"];

export interface TrailOptions extends KeyOptions {
  subjectTypes?: readonly string[];
  /** Where the store's checkpoints are kept. */
  place?: CheckpointPlace | undefined;
}

export function checkFilter(filter: Filter): CheckedFilter {
  return parseInput("filter", filterSchema, filter);
}

/** A store with its keys, as its owner has it, across all its instances. The functions of this folder take one. */
export class Trail {
  readonly reader: StoreReader;
  readonly ledger: Ledger;
  /** Throws if there is no key to be had. */
  readonly keys: () => Keyring;
  readonly subjectTypes: readonly string[];
  /** Where its checkpoints are kept, if anywhere. */
  readonly place: CheckpointPlace | undefined;
  readonly close: () => Promise<void>;

  constructor(store: Store, keys: () => Keyring, subjectTypes: readonly string[], place?: CheckpointPlace) {
    this.place = place;
    this.reader = store.reader;
    this.ledger = store.ledger;
    this.keys = keys;
    this.subjectTypes = subjectTypes;
    this.close = () => store.close();
  }

  async query(query: Query = {}): Promise<Page> {
    return queryPage(this.reader, parseInput("query", querySchema, query));
  }
}

/** Opens an existing store for a tool. It never creates a store or a key, and records no run. */
export function openTrail(sink: StoreSink, { subjectTypes, place, ...options }: TrailOptions = {}): Trail {
  const keys = keySource(options, sink, false);
  const store = sink.openStore({ instance: "default", capacity: Number.POSITIVE_INFINITY, keys });
  return new Trail(store, keys, subjectTypes ?? DEFAULT_SUBJECT_TYPES, place);
}

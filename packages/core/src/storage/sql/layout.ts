import type { StoredEntry, Stub } from "../../format/entry.ts";
import type { Selection } from "../../ports/filter.ts";
import type { ChainRange, ScanRequest } from "../../ports/reader.ts";
import { allOf, type Condition, condition, type Dialect, isAmong } from "./driver.ts";

/** The records before this id, newest first. */
export interface PageRequest {
  before: string | undefined;
  limit: number;
}

export interface Candidates {
  entries: StoredEntry[];
  /** The id to go on before. Absent after the last. */
  next?: string;
}

/** How one format's tables give entries, within one view. A selection only narrows: some entries may not match. */
export interface Layout {
  tables: readonly string[];
  tableOf(chain: string): string;
  /** The SQL for a row's hash. */
  hash: string;
  /** The rows of a chain that meet a condition, in order. */
  range(request: ScanRequest): Promise<StoredEntry[]>;
  /** One list for each table that may hold matches. */
  newest(selection: Selection, page: PageRequest): Promise<Candidates[]>;
  stubs(range: ChainRange): Promise<Stub[]>;
  /** The steps of these executions, and perhaps others. */
  steps(instance: string, refs: readonly string[]): Promise<StoredEntry[]>;
  /** The instance and `audit_ref` of each execution that has no final observation. */
  unfinished(): Promise<[instance: string, ref: string][]>;
  /** How many anchors the store says that a chain has had. */
  countedAnchors(chain: string): Promise<number>;
  /** The SQL for whether a row is an anchor. */
  isAnchor: string;
  state(prefix: string): Promise<Map<string, string>>;
}

export function inRange({ chain, after, through }: ChainRange): Condition {
  return { where: "chain = ? AND seq > ? AND seq <= ?", values: [chain, after, through] };
}

export function rowsAt(dialect: Dialect, chain: string, seqs: readonly number[]): Condition {
  return allOf([condition("chain = ?", chain), isAmong(dialect, "seq", seqs)]);
}

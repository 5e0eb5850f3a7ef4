import type { Stub } from "../format/entry.ts";
import type { Execution } from "../record/execution.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Selection } from "./filter.ts";
import type { Job, JobName, JobResult } from "./jobs.ts";

export interface StoreMeta {
  format_version: number;
  store_id: string;
  sealed: boolean;
}

/** A chain always keeps its last record, so it never vanishes lawfully. */
export interface ChainExtent {
  chain: string;
  /** Of the first record that is still whole. Stubs may lie before it. */
  first_seq: number;
  last_seq: number;
  /** Of the last record. `null` in a store without seals. */
  hash: string | null;
}

/** The records of a chain with `after < seq <= through`. */
export interface ChainRange {
  chain: string;
  after: number;
  through: number;
}

export interface ScanRequest extends ChainRange {
  /** Only the records that match. Its `hidden` applies to `text` alone: entries always come whole. */
  selection?: Selection;
  /** Records that do not match may come too. For a job that matches them itself. */
  isLoose?: boolean;
  /** Compares each row's columns with its texts, and fills in `edit`. */
  check?: boolean;
  /**
   * Lets a store give no more than the seal of a record that has all its parts and is no system record. For a check
   * of how a chain hangs together, with no selection and a range no wider than `limit`.
   */
  sealsOnly?: boolean;
  /** The most entries in the page. */
  limit: number;
}

export interface Scanned<Result> {
  result: Result;
  /**
   * Nothing up to here was left out. It is less than `through` if the limit was met, and may be more if
   * the range was empty and so is what follows it.
   */
  reached: number;
  /** How many records were read for it. The caller sizes its next range by that. */
  count: number;
}

export const COUNTABLE = [
  "kind",
  "outcome",
  "action",
  "method",
  "route",
  "status",
  "tenant_id",
  "principal_id",
  "via_id",
  "session_ref",
  "ip",
  "path",
  "target",
] as const;
export type Countable = (typeof COUNTABLE)[number];

export interface ValueCount {
  /** For `target`, its id. Every target of a record counts. */
  value: string | number;
  /** For `target` alone. */
  type?: string;
  count: number;
}

export interface ActivityCount {
  /** Where the bucket starts, in epoch milliseconds. */
  time: number;
  outcome: string | null;
  count: number;
}

/** In epoch milliseconds. */
export interface TimeSpan {
  first: number;
  last: number;
}

/**
 * Each call is one short read, which sees every earlier commit, holds up no writer and changes nothing. There
 * is no view across calls: a part or a record that one call finds gone is named by a record that the next can
 * read. Calls reject with the reason `no_store` if there is none. Arguments and results are plain data.
 */
export interface StoreReader {
  meta(): Promise<StoreMeta>;
  /** By name. */
  chains(): Promise<ChainExtent[]>;
  /** Newest first, by id, without the selection's hidden fields. `before` is an id. */
  query(selection: Selection, page: { limit: number; before?: string }): Promise<AuditRecord[]>;
  scan<Name extends JobName>(request: ScanRequest, job: Job<Name>): Promise<Scanned<JobResult<Name>>>;
  /** Of records and stubs alike, in order, unchecked. */
  hashes(range: ChainRange): Promise<Stub[]>;
  /** The most frequent first. */
  countValues(selection: Selection, field: Countable, limit: number): Promise<ValueCount[]>;
  /** Empty buckets are left out. */
  activity(selection: Selection, bucketMs: number): Promise<ActivityCount[]>;
  timeSpan(selection: Selection): Promise<TimeSpan | undefined>;
  /** Those that exist, by `audit_ref`, from all of the instance's chains. */
  executions(instance: string, refs: readonly string[]): Promise<Map<string, Execution>>;
  /** Oldest first. */
  incomplete(instance?: string): Promise<Execution[]>;
  /** The values whose names start with `prefix`. They are not sealed, so trust none without a mac. */
  state(prefix: string): Promise<Map<string, string>>;
  /** What a walk along the chains cannot see, such as a broken index, a stray row or an edited count. Checking indexes reads everything. */
  findDamage(options?: { skipIndexes?: boolean }): Promise<Damage[]>;
}

export interface Damage {
  reason: "damaged_index" | "unreadable" | "edited_column";
  message: string;
}

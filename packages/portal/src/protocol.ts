// What the page and the handler agree on.
import type { AuditRecord, Problem, Verification } from "@sealtrail/core";

export const FILTER_NAMES = [
  "text",
  "principal_id",
  "via_id",
  "tenant_id",
  "action",
  "action_prefix",
  "target_id",
  "target_type",
  "outcome",
  "ip",
  "session_ref",
  "method",
  "path",
  "route",
  "status",
  "kind",
  "request_id",
  "trace_id",
  "parent_id",
  "audit_ref",
  "id",
  "since",
  "until",
] as const;
export type FilterName = (typeof FILTER_NAMES)[number];

/** What the page is told before it asks anything. */
export interface PageSettings {
  isOwner: boolean;
  title: string;
  accent?: string;
  labels: Record<string, string>;
  /** Filters and counts that the reader's scope would refuse. */
  refused: string[];
  proof: boolean;
  /** After this the store gives up on a read. */
  timeoutMs: number;
}

/** A record's place in the store. Unlike its id, an edit to the record cannot make this ambiguous. */
export interface Position {
  chain: string;
  seq: number;
}

export interface SealCheck {
  problems: Problem[];
  /** Absent when only the record's own hash was checked, which anyone can recompute. */
  vouchedBy?: "key" | "checkpoint";
}

export interface Records {
  records: AuditRecord[];
  /** For the owner alone: one for each record. */
  checks?: SealCheck[];
}

export interface RecordPage extends Records {
  cursor?: string;
}

/** `records` are its request, that request's events and its execution's steps, oldest first. */
export interface RecordDetail extends Records {
  /** Where among them the record itself is. -1 if there is none. */
  index: number;
  hasMore: boolean;
  /** For the owner: the records that ordered its erasure or removal. */
  removals?: Removal[];
  /** For the owner, if the record is absent. */
  absence?: Absence;
}

export interface Removal extends Position {
  time: string;
  by?: string;
  reason?: string;
  isErasure: boolean;
}

export interface Absence {
  problems: Problem[];
  /** The nearest records of its chain. */
  before?: AuditRecord;
  after?: AuditRecord;
}

export interface Activity {
  /** Where the first bucket starts, in epoch milliseconds. */
  start: number;
  bucketMs: number;
  buckets: number;
  /** By outcome, a count for each bucket. Records with no outcome are under `none`. */
  counts: Record<string, number[]>;
  total: number;
}

export interface TopValue {
  value: string | number;
  /** Of a target. */
  type?: string;
  /** What the newest record with this id calls it. */
  name?: string;
  count: number;
}

/** A problem whose record is not there to be flagged, with the time of its nearest neighbour. */
export interface Hole extends Position {
  time: string;
  problem: Problem;
}

export interface IncompleteExecution extends Position {
  time: string;
  operation?: string;
  principal?: string;
}

export interface VerificationResult {
  report: Verification;
  /** If the report is `ok`: how many of the records a key or the checkpoint proves. */
  vouchedFor: number;
  finishedAt: string;
  incomplete: IncompleteExecution[];
  incompleteCount: number;
}

export interface Status {
  label: string;
  /** Changes whenever a record is added or removed. */
  revision: string;
  records: number;
  /** Why nothing vouches for the records, if nothing does. */
  noKey?: string;
  /** While a verification runs: how many records it has checked. */
  progress?: number;
  result?: VerificationResult;
  /** Why the last verification could not finish. */
  failure?: string;
  /** What shows tampering: from `result`, from records as they were shown, and from chains that shrank. */
  problems: Problem[];
  problemCount: number;
  holes: Hole[];
}

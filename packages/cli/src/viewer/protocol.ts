// What the server and the page agree on. The page bundles this file, so it imports types only.
import type { AuditRecord, Problem, Verification } from "@sealtrail/core";

/** The names of the filters, in the page's address and in the API alike. */
export const FILTER_NAMES = [
  "principal_id",
  "tenant_id",
  "action",
  "route",
  "outcome",
  "kind",
  "since",
  "until",
  "status",
  "request_id",
  "target_type",
  "target_id",
  "parent_id",
  "audit_ref",
  "id",
] as const;

export type FilterName = (typeof FILTER_NAMES)[number];

export const PAGE_SIZE = 50;

/** A record's place in the store. Unlike its id, an edit to the record cannot make this ambiguous. */
export interface Position {
  chain: string;
  seq: number;
}

export interface CheckedRecord {
  record: AuditRecord;
  problems: Problem[];
  /** Absent when only the record's own hash was checked, which anyone can recompute. */
  vouchedBy?: "key" | "checkpoint";
}

export interface RecordPage {
  rows: CheckedRecord[];
  cursor?: string;
}

export interface RecordDetail {
  /** Absent if the store has no record at that position. */
  row?: CheckedRecord;
  /** Its request, that request's events and its execution's steps, oldest first. It is among them. */
  related: CheckedRecord[];
  hasMoreRelated: boolean;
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
  /** Changes whenever a record is added or pruned. */
  revision: string;
  records: number;
  /** Why nothing vouches for the records, if nothing does. */
  noKey?: string;
  /** While a verification runs: how many records it has checked. */
  progress?: number;
  result?: VerificationResult;
  /** Why the last verification could not finish. */
  failure?: string;
  /** Found in records that were shown, and not named in `result`. */
  spotted: Problem[];
}

import type { AuditErrorCode } from "../../base/errors.ts";
import type { Secrets } from "../../format/keys.ts";
import type { LedgerSettings } from "../../ports/store.ts";
import type { StoreFile } from "./file-writer.ts";

/** A worker writes to a file, or reads one if it is given no `writer`. With no `file`, it runs jobs on the pages it is sent. */
export interface WorkerSetup {
  file?: StoreFile;
  writer?: { settings: LedgerSettings; secrets: Secrets };
}

/** Calls are carried out and answered in the order sent. */
export interface Call {
  method: string;
  args: unknown[];
  /** For a caller that blocks: set to `DONE` or `FAILED` in place of a reply. */
  signal?: Int32Array;
}

export const DONE = 1;
export const FAILED = 2;

export interface Reply {
  result?: unknown;
  error?: { code: AuditErrorCode; message: string; reason?: string };
}

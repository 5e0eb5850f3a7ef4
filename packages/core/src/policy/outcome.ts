import type { Access } from "../record/execution.ts";
import type { Outcome, Severity } from "../record/record.ts";

const READ_METHODS = new Set(["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"]);

export function accessOf(method: string): Access {
  return READ_METHODS.has(method) ? "read" : "write";
}

/** `declared` is the handler's own word. It replaces what the status implies, but not an abort. */
export function outcomeOf(status: number | undefined, isComplete: boolean, declared?: Outcome): Outcome {
  if (!isComplete || status === undefined) return "aborted";
  if (declared) return declared;
  if (status === 401 || status === 403) return "denied";
  return status < 400 ? "success" : "failure";
}

export function severityOf(status: number | undefined, outcome: Outcome): Severity {
  if (status !== undefined && status >= 500) return "error";
  return outcome === "success" ? "info" : "warning";
}

/** The statuses that a timeout answers with. */
export function isTimeoutStatus(status: number | undefined): boolean {
  return status === 408 || status === 503 || status === 504;
}

/** The error codes with which tRPC and GraphQL servers refuse a caller. */
const DENIAL_CODES = new Set<unknown>(["UNAUTHENTICATED", "UNAUTHORIZED", "FORBIDDEN"]);

/** The outcome of an operation whose error has this code, and perhaps names an HTTP status. */
export function failedOutcomeOf(code: string | undefined, status: unknown): Outcome {
  return DENIAL_CODES.has(code?.toUpperCase()) || status === 401 || status === 403 ? "denied" : "failure";
}

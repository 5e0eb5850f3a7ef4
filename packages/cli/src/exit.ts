import { AuditError } from "@sealtrail/core";

export const EXIT = {
  ok: 0,
  tampered: 1,
  /** A usage or I/O error, or too little to judge by. */
  trouble: 2,
} as const;

export function hasReason(error: unknown, reason: string): error is AuditError {
  return error instanceof AuditError && error.reason === reason;
}

export function exitCodeOf(error: unknown): number {
  return hasReason(error, "tampered") ? EXIT.tampered : EXIT.trouble;
}

import { type AuditError, writeFailed } from "../base/errors.ts";
import { isInconclusive, type ProblemReason } from "../verify/report.ts";

/** For what we will not do to a trail that fails a check. */
export function refusal(message: string, reason: ProblemReason): AuditError {
  return writeFailed(message, { reason: isInconclusive(reason) ? reason : "tampered" });
}

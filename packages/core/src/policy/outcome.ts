import type { Outcome, Severity } from "../record/record.ts";

export function outcomeOf(status: number | undefined, isComplete: boolean): Outcome {
  if (!isComplete || status === undefined) return "aborted";
  if (status === 401 || status === 403) return "denied";
  return status < 400 ? "success" : "failure";
}

export function severityOf(status: number | undefined, outcome: Outcome): Severity {
  if (status !== undefined && status >= 500) return "error";
  return outcome === "success" ? "info" : "warning";
}

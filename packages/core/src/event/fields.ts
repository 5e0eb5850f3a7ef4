import { type AuditError, invalidInput } from "../base/errors.ts";
import { toIdentity } from "../record/identity.ts";
import type { Outcome, Severity, Target } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";

export const SEVERITY_OF: Readonly<Record<Outcome | "unknown", Severity>> = {
  success: "info",
  denied: "warning",
  aborted: "warning",
  unknown: "warning",
  failure: "error",
};

export function invalidField(field: string, expected: string): AuditError {
  return invalidInput(`Invalid audit event. ${field}: ${expected}.`);
}

/** Throws if it is no action that an app may use. */
export function readAction(action: unknown, redactor: Redactor): string {
  if (typeof action !== "string" || action.trim() === "") throw invalidField("action", "expected a name");
  if (/^\s*audit\./i.test(action))
    throw invalidField("action", 'names that start with "audit." are reserved');
  return redactor.text(action);
}

/** Throws if there is a target and it is malformed. Ids are identity, which redaction never alters. */
export function readTarget(target: unknown): Target | undefined {
  if (target === undefined || target === null) return undefined;
  const given = target as Record<string, unknown>;
  const id = toIdentity(given.id);
  const type = typeof given.type === "string" ? toIdentity(given.type) : undefined;
  if (id === undefined || type === undefined) throw invalidField("target", "expected { type, id }");
  return { id, type };
}

import { AuditError, invalidInput, messageOf } from "../base/errors.ts";
import { parseDate } from "../base/time-syntax.ts";
import { toIdentity } from "../record/identity.ts";
import { OUTCOMES, type Outcome, type Severity, type Target } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";

const MAX_LABEL_BYTES = 256;
const MAX_TARGETS = 32;
/** Ids are never cut to make a record fit, so the list as a whole needs a bound. */
const MAX_TARGETS_BYTES = 32 * 1024;
const MAX_UNKNOWN_FIELDS = 20;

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

/** Reads the fields of one event, so that a bad one costs that field alone. */
export class FieldReader {
  readonly faults: AuditError[] = [];

  read<Value>(field: string, reader: () => Value): Value | undefined {
    try {
      return reader();
    } catch (error) {
      this.faults.push(error instanceof AuditError ? error : invalidField(field, "it could not be read"));
      return undefined;
    }
  }
}

export function oneOf<Value>(field: string, value: unknown, allowed: readonly Value[]): Value | undefined {
  if (value === undefined || allowed.includes(value as Value)) return value as Value | undefined;
  throw invalidField(field, `expected one of ${allowed.join(", ")}`);
}

export function readOutcome(outcome: unknown): Outcome | undefined {
  return oneOf("outcome", outcome, OUTCOMES);
}

/** Throws if it is no action that an app may use. */
export function readAction(action: unknown, redactor: Redactor): string {
  if (typeof action !== "string" || action.trim() === "") throw invalidField("action", "expected a name");
  if (/^\s*audit\./i.test(action))
    throw invalidField("action", 'names that start with "audit." are reserved');
  return redactor.text(action);
}

/** A name for people to read. Unlike an id, it is free text and so is redacted. */
export function readLabel(label: unknown, redactor: Redactor): string | undefined {
  return typeof label === "string" && label !== "" ? redactor.text(label, MAX_LABEL_BYTES) : undefined;
}

/** Throws if there is a target and it is malformed. Ids are identity, which redaction never alters. */
export function readTarget(
  target: unknown,
  redactor: Redactor,
  field: string = "target",
): Target | undefined {
  if (target === undefined || target === null) return undefined;
  const given = target as Record<string, unknown>;
  const id = toIdentity(given.id);
  const type = typeof given.type === "string" ? toIdentity(given.type) : undefined;
  if (id === undefined || type === undefined) throw invalidField(field, "expected { type, id }");
  return { id, name: readLabel(given.name, redactor), type };
}

/** Keeps the good targets that fit, and reports any other to `fields`. */
export function readTargets(given: unknown, redactor: Redactor, fields: FieldReader): Target[] | undefined {
  if (given === undefined || given === null) return undefined;
  if (!Array.isArray(given)) throw invalidField("targets", "expected a list of { type, id }");
  const targets: Target[] = [];
  let bytes = 0;
  for (const [at, item] of given.slice(0, MAX_TARGETS).entries()) {
    const target = fields.read("targets", () => readTarget(item, redactor, `targets.${at}`));
    bytes += Buffer.byteLength(JSON.stringify(target ?? null));
    if (target && bytes <= MAX_TARGETS_BYTES) targets.push(target);
  }
  if (given.length > MAX_TARGETS || bytes > MAX_TARGETS_BYTES)
    fields.faults.push(invalidField("targets", `expected at most ${MAX_TARGETS}, of 32 KiB in all`));
  return targets.length > 0 ? targets : undefined;
}

/** Gives UTC, to the millisecond. A text with no time zone is refused: it would be read in the server's. */
export function readTime(field: string, time: unknown): string | undefined {
  if (time === undefined || time === null) return undefined;
  const text = time instanceof Date ? time.toJSON() : time;
  if (typeof text !== "string" || !text.includes(":"))
    throw invalidField(field, "expected a Date, or ISO 8601 with a time zone, as in 2027-01-31T09:30:00Z");
  try {
    return parseDate(text).toISOString();
  } catch (error) {
    throw invalidField(field, messageOf(error).replace(/\.$/, ""));
  }
}

/**
 * Makes a check that warns once of each field that `method` ignores. A spread body brings names that the
 * caller chose, so only a few are reported, and only those that look like a field's.
 */
export function unknownFieldCheck(
  method: string,
  known: readonly string[],
  redactor: Redactor,
  warn: (message: string) => void,
): (fields: unknown) => void {
  const seen = new Set(known);
  return (fields) => {
    if (typeof fields !== "object") return;
    for (const name in fields) {
      if (seen.has(name) || seen.size >= known.length + MAX_UNKNOWN_FIELDS) continue;
      seen.add(name);
      const shown = /^[a-z_]{1,32}$/i.test(name) ? `the field "${redactor.text(name)}"` : "a field";
      warn(`${method} ignores ${shown}. It takes ${known.join(", ")}. Put other facts in details.`);
    }
  };
}

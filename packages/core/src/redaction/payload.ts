import * as z from "zod/mini";
import { parseInput } from "../base/input.ts";
import type { Json } from "../record/record.ts";
import { compileRules } from "./rules.ts";
import { createSnapshotter, defaultSnapshot } from "./snapshot.ts";

/** Names to mask as well as the built-in ones, in any spelling and at any depth. */
export interface RedactionRules {
  redactHeaders?: readonly string[];
  redactQueryParams?: readonly string[];
  redactBodyFields?: readonly string[];
}

const names = z._default(z.array(z.string().check(z.minLength(1))), []);
const rulesSchema = z.strictObject({
  redactHeaders: names,
  redactQueryParams: names,
  redactBodyFields: names,
});

/**
 * A deep copy of any value with its secrets masked, by the rules and within the limits of a record's
 * `details`.
 *
 * @example
 * redactPayload({ user: "u1", apiKey: "k", iban: "DE89" }, { redactBodyFields: ["iban"] });
 * // { apiKey: "[REDACTED]", iban: "[REDACTED]", user: "u1" }
 */
export function redactPayload(payload: unknown, rules?: RedactionRules): Json | undefined {
  if (rules === undefined) return defaultSnapshot(payload);
  // A payload does not say which of its parts were headers or a query, so every name applies everywhere.
  const added = Object.values(parseInput("redaction rules", rulesSchema, rules)).flat();
  return createSnapshotter(compileRules({ redactBodyFields: added }))(payload);
}

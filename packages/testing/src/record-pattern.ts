import { inspect } from "node:util";
import type { AuditRecord } from "@sealtrail/core";

const MAX_SHOWN = 5;

type Pattern<Value> =
  | (Value extends readonly unknown[]
      ? readonly unknown[]
      : Value extends object
        ? { [Key in keyof Value]?: Pattern<Value[Key]> }
        : Value)
  | RegExp
  | ((value: Value) => boolean)
  | undefined;

/**
 * Fields that a record must have. An object matches in part, an array item by item, a RegExp or a
 * function tests the value, and `undefined` means that the field is absent.
 */
export type RecordPattern = { [Field in keyof AuditRecord]?: Pattern<AuditRecord[Field]> };

export function show(value: unknown): string {
  return inspect(value, {
    depth: 6,
    breakLength: Number.POSITIVE_INFINITY,
    compact: true,
    maxStringLength: 200,
  });
}

/** One line for each place where the value does not fit the pattern. */
export function differences(value: unknown, pattern: unknown, path: string = ""): string[] {
  const mismatch = (): string[] => [
    `${path} is ${value === undefined ? "absent" : show(value)}, expected ${show(pattern)}`,
  ];
  if (pattern instanceof RegExp)
    return typeof value === "string" && value.search(pattern) >= 0 ? [] : mismatch();
  if (typeof pattern === "function") return value !== undefined && pattern(value) ? [] : mismatch();
  // A date is stored as its ISO text. As an object with no keys it would match every object.
  if (pattern instanceof Date) return value === pattern.toJSON() ? [] : mismatch();
  if (typeof pattern !== "object" || pattern === null) return value === pattern ? [] : mismatch();
  if (typeof value !== "object" || value === null) return mismatch();
  if (Array.isArray(pattern) && !(Array.isArray(value) && value.length === pattern.length)) return mismatch();
  return Object.entries(pattern).flatMap(([key, part]) =>
    differences((value as Record<string, unknown>)[key], part, path ? `${path}.${key}` : key),
  );
}

/** The records that come closest to the pattern, each with what keeps it from matching. */
export function describeRecords(records: readonly AuditRecord[], pattern: RecordPattern): string {
  if (records.length === 0) return "Nothing was recorded. Is this service the one that the app uses?";
  const lines = records
    .map((record) => ({ record, faults: differences(record, pattern) }))
    .sort((a, b) => a.faults.length - b.faults.length)
    .slice(0, MAX_SHOWN)
    .flatMap(({ record: { kind, action, path, status, principal_id }, faults }) => [
      `  ${[kind, action, path, status, principal_id && `by ${principal_id}`].filter(Boolean).join(" ")}`,
      ...faults.map((fault) => `    ${fault}`),
    ]);
  if (records.length > MAX_SHOWN) lines.push(`  and ${records.length - MAX_SHOWN} more`);
  return lines.join("\n");
}

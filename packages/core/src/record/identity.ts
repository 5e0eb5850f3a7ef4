import { cutIdentity } from "./limits.ts";

/** A string, a number, or an object such as an ObjectId whose `toString` gives the id. */
export type IdLike = string | number | bigint | { toString(): string };

/** The stored form of a principal's, tenant's or target's id; `undefined` if the value is no id. */
export function toIdentity(value: unknown): string | undefined {
  const text = idText(value);
  return text ? cutIdentity(text) : undefined;
}

function idText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (typeof value === "bigint" || Number.isFinite(value)) return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  // As UTF-8, different binary ids would read alike.
  if (value instanceof Uint8Array) return Buffer.from(value).toString("hex");
  const text = typeof value.toString === "function" ? String(value) : undefined;
  return text?.startsWith("[object ") ? undefined : text;
}

import { createHmac } from "node:crypto";
import * as z from "zod/mini";
import { parseInput } from "../base/input.ts";
import type { Json } from "../record/record.ts";
import { foldName } from "./names.ts";
import { toPlain } from "./plain.ts";
import { defaultSnapshot, type Mask } from "./snapshot.ts";
import { REDACTED } from "./spans.ts";

/** `field` is a name in any spelling, at any depth, or names joined by dots, where `*` is any one name. */
export type MaskRule =
  | { field: string; action: "redact" | "drop" }
  | { field: string; action: "keepLast" /** 4 by default. */; count?: number }
  | { field: string; action: "hash" /** 32 characters or more. */; key: string };

const STARS = "****";
const MAX_KEPT = 32;
const MAX_MASKED_ITEMS = 256;

const field = z
  .string()
  .check(
    z.regex(
      /^[^.[\]]+(?:\.[^.[\]]+)*$/,
      'expected a name, or a path such as "cards.number" with no array index',
    ),
  );
const rulesSchema = z.array(
  z.discriminatedUnion("action", [
    z.strictObject({ field, action: z.enum(["redact", "drop"]) }),
    z.strictObject({
      field,
      action: z.literal("keepLast"),
      count: z.optional(z.int().check(z.gte(1), z.lte(MAX_KEPT))),
    }),
    z.strictObject({ field, action: z.literal("hash"), key: z.string().check(z.minLength(32)) }),
  ]),
);

/**
 * A redacted deep copy in which each field that a rule names is masked as the first such rule says.
 * Logged as it is, or inside another object, the copy keeps those masks, even under a secret's name.
 *
 * @example
 * maskObject({ cardNumber: "4242424242424242" }, [{ field: "cardNumber", action: "keepLast" }]);
 * // { cardNumber: "****4242" }
 */
export function maskObject(value: readonly unknown[], rules: readonly MaskRule[]): Json[];
export function maskObject(value: object, rules: readonly MaskRule[]): { [key: string]: Json };
export function maskObject(value: unknown, rules: readonly MaskRule[]): Json | undefined;
export function maskObject(value: unknown, rules: readonly MaskRule[]): Json | undefined {
  const masks = parseInput("mask rules", rulesSchema, rules).map((rule) => ({
    names: rule.field.split(".").map(foldName),
    mask: maskOf(rule),
  }));
  return defaultSnapshot(value, {
    maskFor: (path) => masks.find(({ names }) => endsWith(path, names))?.mask,
  });
}

function endsWith(path: readonly string[], names: readonly string[]): boolean {
  const first = path.length - names.length;
  return (
    first >= 0 && names.every((name, at) => name === "*" || name === foldName(path[first + at] as string))
  );
}

function maskOf(rule: MaskRule): Mask {
  switch (rule.action) {
    case "redact":
      return () => REDACTED;
    case "drop":
      return () => undefined;
    case "keepLast":
      return eachText((text) => keepLast(text, rule.count ?? 4));
    case "hash":
      return eachText((text) => `hmac-sha256:${createHmac("sha256", rule.key).update(text).digest("hex")}`);
  }
}

/** Applies to a scalar, or to each one in a list. Anything else is masked whole. */
function eachText(transform: (text: string) => string): Mask {
  const maskOne = (value: unknown): Json => {
    const plain = typeof value === "object" && value !== null ? toPlain(value) : value;
    if (plain === null) return null;
    return ["string", "number", "bigint", "boolean"].includes(typeof plain)
      ? transform(String(plain))
      : REDACTED;
  };
  return (value) => {
    if (!Array.isArray(value) || value.length > MAX_MASKED_ITEMS) return maskOne(value);
    // Later redaction trusts this list, so nothing may be added to it.
    return Object.freeze(Array.from(value, maskOne)) as Json[];
  };
}

/** Keeps nothing of a value so short that the kept part would be more than half of it. */
function keepLast(text: string, count: number): string {
  const characters = [...text.trimEnd().slice(-4 * count)];
  return characters.length < 2 * count ? STARS : STARS + characters.slice(-count).join("");
}

import * as z from "zod/mini";
import type { Key } from "../format/keys.ts";
import { type Cutoff, IMPERSONAL_FILTERS } from "../ports/expired.ts";
import { LATEST_TIME } from "../ports/filter.ts";
import { subjectToken } from "../ports/removal-check.ts";
import type { Order } from "../record/control.ts";
import type { Json } from "../record/record.ts";

/** `by` and `reason` stay in the trail for good. The id that the order concerns is masked in them. */
export interface OrderRequest extends Order {
  /** Gives the result, and changes nothing. */
  dryRun?: boolean;
}

/** The control chain is the whole store's, and no one instance's. */
export const CONTROL_INSTANCE = "default";

const textSchema = z.string("is required").check(z.trim(), z.minLength(1, "is empty"), z.maxLength(1000));

export const orderShape = { by: textSchema, reason: textSchema, dryRun: z.optional(z.boolean()) };
export const optionalOrderShape = {
  ...orderShape,
  by: z._default(textSchema, "unspecified"),
  reason: z._default(textSchema, "unspecified"),
};

/** Masks each id where it stands as a word of its own, as in "erasure request from u_7". */
export function withoutIds({ by, reason }: Order, ids: readonly (string | undefined)[]): Order {
  const patterns = ids.flatMap((id) => {
    const literal = id?.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return literal ? [new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "giu")] : [];
  });
  const mask = (text: string): string => patterns.reduce((left, id) => left.replace(id, "[id]"), text);
  return { by: mask(by), reason: mask(reason) };
}

/** With a target's type. Any other value may name someone. */
const IMPERSONAL: ReadonlySet<string> = new Set([...IMPERSONAL_FILTERS, "type"]);

function withTokens(filter: object, key: Key): Json {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([field, value]) => {
      if (field === "target") return [field, withTokens(value, key)];
      return [field, IMPERSONAL.has(field) ? value : subjectToken(key, field, value)];
    }),
  );
}

/** A rule as the control chain records it. */
export function describeRule({ match, before }: Cutoff, key: Key): Json {
  return {
    match: withTokens(match, key),
    before: before < LATEST_TIME ? new Date(before).toISOString() : null,
  };
}

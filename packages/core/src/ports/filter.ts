import * as z from "zod/mini";
import { messageOf } from "../base/errors.ts";
import { parseDate } from "../base/time-syntax.ts";
import { normalizeAddress } from "../policy/client-address.ts";
import { type IdLike, toIdentity } from "../record/identity.ts";
import { type AuditRecord, KINDS, type Kind, OUTCOMES, type Outcome } from "../record/record.ts";

/** Every filter that is given must match. */
export interface Filter {
  /** Like `tenant_id` and `via_id`, it is an error to give this as `undefined`: that would widen to everyone. */
  principal_id?: IdLike;
  tenant_id?: IdLike;
  via_id?: IdLike;
  session_ref?: string;
  ip?: string;
  request_id?: string;
  trace_id?: string;
  /** Matches any one of a record's targets. */
  target?: { type?: string; id?: IdLike };
  action?: string | readonly string[];
  action_prefix?: string;
  method?: string;
  /** As it is stored: percent-encoded and redacted. */
  path?: string;
  /** A substring of one of a record's values, in any letter case. It scans what the other filters leave. */
  text?: string;
  outcome?: Outcome | "unknown" | readonly (Outcome | "unknown")[];
  /** Default: `request` and `event`. */
  kind?: Kind | readonly Kind[];
  route?: string;
  status?: number;
  id?: string;
  parent_id?: string;
  audit_ref?: string;
  /** From this time on. A date alone is midnight UTC, and a number is epoch milliseconds. */
  since?: Date | string | number;
  /** Before this time. */
  until?: Date | string | number;
}

export const LATEST_TIME = 2 ** 48 - 1;

export const identitySchema = z.pipe(
  z.unknown(),
  z.transform((input, { issues }) => {
    const id = toIdentity(input);
    if (id !== undefined) return id;
    const got = input === "" ? "an empty text" : input === null ? "null" : typeof input;
    const message = `expected an id, but got ${got}`;
    issues.push({ code: "custom", input, message });
    return z.NEVER;
  }),
);

/** Refuses a key that is there with the value `undefined`, which a schema of optional fields lets through. */
export function refusingUndefined<Schema extends z.ZodMiniType>(
  keys: readonly string[],
  schema: Schema,
): z.ZodMiniPipe<z.ZodMiniUnknown, Schema> {
  const guard = z.unknown().check(({ value, issues }) => {
    const given = Object(value);
    for (const key of keys.filter((name) => name in given && given[name] === undefined)) {
      issues.push({
        code: "custom",
        path: [key],
        input: value,
        message: "is undefined, which would match everyone",
      });
    }
  });
  return z.pipe(guard, schema as never) as never;
}

const timeSchema = z.pipe(
  z.pipe(
    z.union(
      [z.date(), z.number(), z.string()],
      "expected a Date, epoch milliseconds, or a date or time as text",
    ),
    z.transform((input, { issues }) => {
      try {
        const time = typeof input === "string" ? parseDate(input) : new Date(input);
        return Math.min(Math.max(Math.ceil(+time), 0), LATEST_TIME);
      } catch (error) {
        issues.push({ code: "custom", input, message: messageOf(error) });
        return z.NEVER;
      }
    }),
  ),
  z.number("is out of range"),
);

function oneOrMore<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value[]> {
  return z.pipe(
    z.transform((given) => [given].flat()),
    z.array(schema).check(z.minLength(1), z.maxLength(1000)),
  );
}

export const filterShape = {
  principal_id: z.optional(identitySchema),
  tenant_id: z.optional(identitySchema),
  via_id: z.optional(identitySchema),
  session_ref: z.optional(z.string().check(z.toLowerCase())),
  ip: z.optional(
    z.pipe(
      z.string().check(z.trim(), z.toLowerCase()),
      z.transform((text) => normalizeAddress(text) ?? text),
    ),
  ),
  request_id: z.optional(z.string()),
  trace_id: z.optional(z.string().check(z.toLowerCase())),
  target: z.optional(
    refusingUndefined(
      ["id"],
      z.strictObject({ type: z.optional(identitySchema), id: z.optional(identitySchema) }),
    ).check(
      z.refine(({ type, id }) => type !== undefined || id !== undefined, "expected a type, an id or both"),
    ),
  ),
  action: z.optional(oneOrMore(z.string())),
  action_prefix: z.optional(z.string()),
  method: z.optional(z.string().check(z.toUpperCase())),
  path: z.optional(z.string()),
  text: z.optional(z.string().check(z.minLength(1))),
  outcome: z.optional(oneOrMore(z.enum([...OUTCOMES, "unknown"]))),
  kind: z.optional(oneOrMore(z.enum(KINDS))),
  route: z.optional(z.string()),
  status: z.optional(z.int()),
  id: z.optional(z.string()),
  parent_id: z.optional(z.string()),
  audit_ref: z.optional(z.string()),
  since: z.optional(timeSchema),
  until: z.optional(timeSchema),
};

export const SCOPING_FILTERS = ["principal_id", "tenant_id", "via_id"] as const;
export const filterSchema = refusingUndefined(SCOPING_FILTERS, z.strictObject(filterShape));

/** What `filterSchema` gives. Written out, since a published type cannot name the bundled Zod. */
export interface CheckedFilter extends Filter {
  principal_id?: string;
  tenant_id?: string;
  via_id?: string;
  target?: { type?: string; id?: string };
  action?: string[];
  outcome?: (Outcome | "unknown")[];
  kind?: Kind[];
  since?: number;
  until?: number;
}

/** A filter as a store gets it, with what only our own code may add. */
export interface Selection extends CheckedFilter {
  /** Of requests, only those whose handler named an action. */
  named_only?: boolean;
  /** Records come without these fields, and `text` does not search them. Of a hidden `via`, the type stays. */
  hidden?: readonly (keyof AuditRecord)[];
  /** A read that takes longer rejects, with the reason `timeout`. */
  timeout_ms?: number;
}

import * as z from "zod";
import { idPrefixAt } from "../record/id.ts";
import { type IdLike, toIdentity } from "../record/identity.ts";
import { KINDS, type Kind, OUTCOMES, type Outcome } from "../record/record.ts";
import type { KeyLookup, SqlValue } from "../storage/sql/database.ts";
import { columnText, lookupKey } from "../storage/sql/row.ts";
import { type Condition, placeholders } from "../storage/sql/scan.ts";

/** Every filter that is given must match. */
export interface Filter {
  /** Like `tenant_id`, it is an error to give this as `undefined`: that would widen to everyone. */
  principal_id?: IdLike;
  tenant_id?: IdLike;
  request_id?: string;
  target?: { type?: string; id?: IdLike };
  action?: string;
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

export const identitySchema = z.unknown().transform((value, context) => {
  const id = toIdentity(value);
  if (id === undefined)
    context.addIssue(`expected an id, but got ${value === "" ? "an empty text" : typeof value}`);
  return id ?? z.NEVER;
});

/** Refuses a key that is there with the value `undefined`, which a schema of optional fields lets through. */
export function refusingUndefined<Schema extends z.ZodType>(
  keys: readonly string[],
  schema: Schema,
): z.ZodPipe<z.ZodUnknown, Schema> {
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
  return guard.pipe(schema as never) as never;
}

const timeSchema = z
  .union([z.date(), z.number(), z.iso.datetime({ offset: true }), z.iso.date()], {
    error: "expected a Date, epoch milliseconds, an ISO date, or an ISO time with Z or an offset",
  })
  .transform((time) => Math.min(Math.max(Math.ceil(+new Date(time)), 0), LATEST_TIME))
  .pipe(z.number("is out of range"));

function oneOrMore<const Values extends readonly string[]>(values: Values): z.ZodType<Values[number][]> {
  return z.preprocess((given) => [given].flat(), z.array(z.enum(values)).min(1));
}

export const filterShape = {
  principal_id: identitySchema.optional(),
  tenant_id: identitySchema.optional(),
  request_id: z.string().optional(),
  target: refusingUndefined(
    ["id"],
    z.strictObject({ type: identitySchema.optional(), id: identitySchema.optional() }),
  )
    .refine(({ type, id }) => type !== undefined || id !== undefined, "expected a type, an id or both")
    .optional(),
  action: z.string().optional(),
  outcome: oneOrMore([...OUTCOMES, "unknown"]).optional(),
  kind: oneOrMore(KINDS).optional(),
  route: z.string().optional(),
  status: z.int().optional(),
  id: z.string().optional(),
  parent_id: z.string().optional(),
  audit_ref: z.string().optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
};

export const SCOPING_FILTERS = ["principal_id", "tenant_id"] as const;
export const filterSchema = refusingUndefined(SCOPING_FILTERS, z.strictObject(filterShape));
export type CheckedFilter = z.output<typeof filterSchema>;

export function lookupsOf(filter: CheckedFilter): KeyLookup[] {
  const { audit_ref, parent_id, request_id, target, principal_id, tenant_id } = filter;
  const texts = {
    audit_ref,
    parent_id,
    request_key: request_id,
    target_key: target?.id,
    principal_key: principal_id,
    tenant_id,
  };
  return (Object.entries(texts) as [KeyLookup["column"], string | undefined][]).flatMap(([column, text]) =>
    text === undefined ? [] : { column, key: column.endsWith("_key") ? lookupKey(text) : columnText(text) },
  );
}

export function conditionOf(filter: CheckedFilter): Condition {
  const { target, since, until, status, outcome, kind = ["request", "event"] } = filter;
  const terms: string[] = [];
  const values: SqlValue[] = [];
  const add = (term: string, ...bound: SqlValue[]): void => {
    terms.push(term);
    values.push(...bound);
  };
  const texts = ["principal_id", "request_id", "action", "route", "id"] as const;
  for (const column of texts)
    if (filter[column] !== undefined) add(`${column} = ?`, columnText(filter[column]));
  for (const { column, key } of lookupsOf(filter)) add(`${column} = ?`, key);
  if (target?.type !== undefined) add("target_type = ?", columnText(target.type));
  if (target?.id !== undefined) add("target_id = ?", columnText(target.id));
  if (status !== undefined) add("status = ?", status);
  if (outcome) add(`outcome IN (${placeholders(outcome)})`, ...outcome);
  if (since !== undefined) add("id >= ?", idPrefixAt(since));
  if (until !== undefined) add("id < ?", idPrefixAt(until));
  add(`kind IN (${placeholders(kind)})`, ...kind);
  return { where: terms.join(" AND "), values };
}

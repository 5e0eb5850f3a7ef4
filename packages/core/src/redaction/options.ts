import * as z from "zod/mini";

export interface RedactorOptions {
  recordHeaders?: "all" | readonly string[];
  redactHeaders?: readonly string[];
  redactQueryParams?: readonly string[];
  redactBodyFields?: readonly string[];
  redactPaths?: readonly string[];
  /** Fields and path parameters that the built-in rules must not mask by name. */
  keepFields?: readonly string[];
  /** Query parameters that the built-in rules must not mask by name. */
  keepQueryParams?: readonly string[];
}

const names = z.array(z.string().check(z.minLength(1)));

export const redactionShape = {
  recordHeaders: z.optional(z.union([z.literal("all"), names], 'expected "all" or a list of names')),
  redactHeaders: z.optional(names),
  redactQueryParams: z.optional(names),
  redactBodyFields: z.optional(names),
  keepFields: z.optional(names),
  keepQueryParams: z.optional(names),
  redactPaths: z.optional(z.array(z.string().check(z.startsWith("/")))),
};

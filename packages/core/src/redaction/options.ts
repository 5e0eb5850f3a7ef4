import * as z from "zod";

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

const names = z.array(z.string().min(1));

export const redactionShape = {
  recordHeaders: z.union([z.literal("all"), names], 'expected "all" or a list of names').optional(),
  redactHeaders: names.optional(),
  redactQueryParams: names.optional(),
  redactBodyFields: names.optional(),
  keepFields: names.optional(),
  keepQueryParams: names.optional(),
  redactPaths: z.array(z.string().startsWith("/")).optional(),
};

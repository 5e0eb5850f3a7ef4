import * as z from "zod";

export interface RedactorOptions {
  recordHeaders?: "all" | readonly string[];
  redactHeaders?: readonly string[];
  redactQueryParams?: readonly string[];
  redactBodyFields?: readonly string[];
  redactPaths?: readonly string[];
}

const names = z.array(z.string().min(1));

export const redactionShape = {
  recordHeaders: z.union([z.literal("all"), names], 'expected "all" or a list of names').optional(),
  redactHeaders: names.optional(),
  redactQueryParams: names.optional(),
  redactBodyFields: names.optional(),
  redactPaths: z.array(z.string().startsWith("/")).optional(),
};

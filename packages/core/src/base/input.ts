import { ZodRealError } from "zod";
import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { invalidInput } from "./errors.ts";

/** A Zod schema, without Zod's types: it is bundled, so a published declaration cannot import them. */
interface Schema<Output> {
  safeParse(
    input: unknown,
    context: never,
  ): { success: true; data: Output } | { success: false; error: { issues: unknown[] } };
}

/** Given to each call, since Zod's own setting is global, and so the app's. */
const IN_ENGLISH = { error: english().localeError };

/** The error that Zod's full build throws, which is the one that apps know. */
export function zodError(issues: unknown[]): Error {
  return new ZodRealError(issues as z.core.$ZodIssue[]);
}

/** Checks what a caller gave us. The error names each field at fault and has the ZodError as its cause. */
export function parseInput<Output>(subject: string, schema: Schema<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input, IN_ENGLISH as never);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues as z.core.$ZodIssue[];
  const faults = issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw invalidInput(`Invalid ${subject}. ${faults.join("; ")}`, { cause: zodError(issues) });
}

export function functionSchema<Signature>(): z.ZodMiniType<Signature, Signature> {
  return z.custom<Signature>((value) => typeof value === "function", "expected a function");
}

export function hasMethod(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | null | undefined)?.[name] === "function";
}

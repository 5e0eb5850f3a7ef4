import * as z from "zod";
import { invalidInput } from "./errors.ts";

/**
 * Checks what a caller gave us. The error names each field at fault and has the ZodError as its cause.
 * Compiling a schema takes milliseconds, so it is only for one that `isFrequent`.
 */
export function parseInput<Schema extends z.ZodType>(
  subject: string,
  schema: Schema,
  input: unknown,
  isFrequent: boolean = false,
): z.output<Schema> {
  const parsed = schema.safeParse(input, { jitless: !isFrequent });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw invalidInput(`Invalid ${subject}. ${faults.join("; ")}`, { cause: parsed.error });
}

export function functionSchema<Signature>(): z.ZodType<Signature, Signature> {
  return z.custom<Signature>((value) => typeof value === "function", "expected a function");
}

export function hasMethod(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | null | undefined)?.[name] === "function";
}

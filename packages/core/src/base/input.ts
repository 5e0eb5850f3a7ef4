import * as z from "zod";
import { invalidInput } from "./errors.ts";

interface Issue {
  path: PropertyKey[];
  message: string;
}

/** A Zod schema, without Zod's types: it is bundled, so a published declaration cannot import them. */
interface Schema<Output> {
  safeParse(
    input: unknown,
    options: { jitless: boolean },
  ): { success: true; data: Output } | { success: false; error: { issues: Issue[] } };
}

/**
 * Checks what a caller gave us. The error names each field at fault and has the ZodError as its cause.
 * Compiling a schema takes milliseconds, so it is only for one that `isFrequent`.
 */
export function parseInput<Output>(
  subject: string,
  schema: Schema<Output>,
  input: unknown,
  isFrequent: boolean = false,
): Output {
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

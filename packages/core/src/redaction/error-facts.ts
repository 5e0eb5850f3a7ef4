import type { Envelope } from "../record/record.ts";
import type { Redactor } from "./redactor.ts";

const SAFE_WORD = /^[\w$.:-]{1,64}$/;

/** The class and code of anything thrown. Never its message or cause, which may hold a credential. */
export function errorFacts(thrown: unknown, redactor: Redactor): NonNullable<Envelope["error"]> {
  const safe = (word: unknown): string | undefined => {
    const text = typeof word === "number" ? String(word) : word;
    return typeof text === "string" && SAFE_WORD.test(text) && redactor.text(text) === text
      ? text
      : undefined;
  };
  if (typeof thrown !== "object" || thrown === null)
    return { type: thrown === null ? "null" : typeof thrown };
  try {
    const { code, name, constructor: ofClass } = thrown as NodeJS.ErrnoException;
    // Many libraries name their errors without a class, and many classes leave the name as "Error".
    const named = thrown instanceof Error && name !== "Error" ? safe(name) : undefined;
    return {
      code: safe(code),
      type: named ?? (typeof ofClass === "function" ? safe(ofClass.name) : undefined) ?? "object",
    };
  } catch {
    return { type: "object" };
  }
}

export const OUTCOMES = ["success", "failure", "denied", "aborted", "unknown"] as const;

/** Controls, bidi and zero-width marks, half characters, and spaces that pass for the plain one. */
export const HIDDEN = /((?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]|^ | $)/gu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function escapeOf(character: string): string {
  const hex = (character.codePointAt(0) as number).toString(16).toUpperCase();
  return SHORT_ESCAPES[character] ?? `U+${hex.padStart(4, "0")}`;
}

/** A record that was tampered with may hold any value in any field. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** For places that take no markup, such as a tooltip or an input. */
export function visible(value: unknown): string {
  return textOf(value).replace(HIDDEN, (character) => `‹${escapeOf(character)}›`);
}

export function count(number: number, noun?: string): string {
  const digits = number.toLocaleString("en-US");
  return noun ? `${digits} ${noun}${number === 1 ? "" : "s"}` : digits;
}

export function widthText(milliseconds: number): string {
  const units = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000 };
  const [unit, size] = Object.entries(units).find(([, one]) => milliseconds >= one) ?? ["ms", 1];
  return `${milliseconds / size} ${unit}`;
}

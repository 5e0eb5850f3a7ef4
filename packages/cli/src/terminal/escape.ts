// Controls, line separators, and the marks that reorder or hide text.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;
const HAS_UNSAFE = new RegExp(UNSAFE.source, "u");

/** Recorded text as one harmless line. The escapes are JSON's, so JSON stays valid. */
export function escapeText(text: string): string {
  if (!HAS_UNSAFE.test(text)) return text;
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

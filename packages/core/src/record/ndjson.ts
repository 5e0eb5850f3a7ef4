// JSON allows these raw, but some readers take them for line ends and terminals for commands or a change of direction.
const UNSAFE_IN_JSON = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
// Controls, line separators, and the marks that reorder or hide text.
const UNSAFE_IN_TEXT = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

function jsonEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function escapeUnsafe(json: string): string {
  return json.replace(UNSAFE_IN_JSON, jsonEscape);
}

/** Recorded text as one harmless line. The escapes are JSON's, so JSON stays valid. */
export function escapeText(text: string): string {
  // Searching costs far less than a replacement that finds nothing.
  return text.search(UNSAFE_IN_TEXT) < 0 ? text : text.replace(UNSAFE_IN_TEXT, jsonEscape);
}

export function toNdjson(values: readonly unknown[]): string {
  return escapeUnsafe(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
}

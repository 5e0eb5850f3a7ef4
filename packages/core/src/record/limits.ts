import { hash } from "node:crypto";

export const MAX_STRING_BYTES = 2 * 1024;
/** For a body, and for `details`. */
export const MAX_VALUE_BYTES = 32 * 1024;
export const MAX_DEPTH = 16;
export const MAX_RECORD_BYTES = 64 * 1024;

export const TRUNCATED = "[TRUNCATED]";

export function fitsIn(text: string, bytes: number): boolean {
  // A UTF-16 code unit takes one to three bytes, so most texts need no count.
  return text.length * 3 <= bytes || (text.length <= bytes && Buffer.byteLength(text) <= bytes);
}

/** Cuts at a character, so that the result with its marker takes at most `bytes` of UTF-8. */
export function cutText(text: string, bytes: number = MAX_STRING_BYTES, marker: string = TRUNCATED): string {
  if (fitsIn(text, bytes)) return text;
  const { read } = new TextEncoder().encodeInto(text.slice(0, bytes), new Uint8Array(bytes - marker.length));
  return text.slice(0, read) + marker;
}

/** Like `cutText`, with a hash of the whole in the marker: two ids stay two ids. */
export function cutIdentity(id: string, bytes: number = MAX_STRING_BYTES): string {
  return fitsIn(id, bytes) ? id : cutText(id, bytes, `[TRUNCATED ${hash("sha256", JSON.stringify(id))}]`);
}

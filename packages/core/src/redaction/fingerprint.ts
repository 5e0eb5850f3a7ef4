import { type Fields, isObject, tagOf, toPlain } from "./plain.ts";

/** A fingerprint of this length is incomplete. */
export const FULL_FINGERPRINT = 1024;
const MAX_DEPTH = 8;

/**
 * A short text that equal values share, to line up the items of two lists. Values that differ may share
 * one too, so it never decides equality.
 */
export function fingerprint(value: unknown, room: number = FULL_FINGERPRINT, depth = 0): string {
  if (typeof value === "string") return `"${value}"`;
  if (!isObject(value)) return typeof value === "function" ? "" : String(value);
  if (depth === MAX_DEPTH) return "?".repeat(room);
  try {
    const plain = toPlain(value);
    if (!isObject(plain)) return fingerprint(plain);
    const names = Array.isArray(plain) ? plain.keys() : Object.keys(plain).sort();
    const parts: string[] = [];
    let left = room;
    for (const name of names) {
      if (left <= 0) break;
      const part = fingerprint((plain as Fields)[name], left, depth + 1).slice(0, left);
      parts.push(typeof name === "string" ? `${name}:${part}` : part);
      left -= (parts.at(-1) as string).length + 1;
    }
    return `(${(isUnordered(value) ? parts.sort() : parts).join()})`;
  } catch {
    return "?";
  }
}

export function isUnordered(value: object): boolean {
  return /^(?:Set|Map)$/.test(tagOf(value));
}

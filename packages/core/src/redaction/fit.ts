import { cutText, TRUNCATED } from "../record/limits.ts";
import type { Json } from "../record/record.ts";
import { jsonBytes, sortedObject } from "./keys.ts";
import { isObject } from "./plain.ts";

const MARKER_BYTES = jsonBytes(TRUNCATED);
/** For `"[TRUNCATED]":"1234567 more changed",`. */
const COUNT_BYTES = 40;

const sizeOf = (value: Json): number => Buffer.byteLength(JSON.stringify(value));

/** Shrinks one side of a diff to `bytes` of JSON. Large values give way first, and keys last. */
export function fit(value: Json, bytes: number): Json {
  if (sizeOf(value) <= Math.max(bytes, MARKER_BYTES)) return value;
  if (typeof value === "string") return fitText(value, bytes);
  if (!isObject(value) || bytes < 2 * COUNT_BYTES) return TRUNCATED;

  const isList = Array.isArray(value);
  const members = Object.entries(value).map(([name, member]) => {
    const size = sizeOf(member);
    return {
      name,
      member,
      size,
      least: Math.min(size, MARKER_BYTES),
      overhead: isList ? 1 : jsonBytes(name) + 2,
    };
  });
  let spare = bytes - 2 - COUNT_BYTES;
  const kept = [];
  for (const member of members) {
    if (member.overhead + member.least > spare) break;
    spare -= member.overhead + member.least;
    kept.push(member);
  }
  // Smallest first, so that what one does not need of its share goes to the rest.
  kept
    .toSorted((a, b) => a.size - b.size)
    .forEach((entry, index) => {
      entry.member = fit(entry.member, entry.least + Math.floor(spare / (kept.length - index)));
      spare -= sizeOf(entry.member) - entry.least;
    });

  const omitted = members.length - kept.length;
  if (isList) return [...kept.map(({ member }) => member), ...(omitted > 0 ? [TRUNCATED] : [])];
  const fields = new Map(kept.map(({ name, member }) => [name, member]));
  if (omitted > 0) fields.set(TRUNCATED, `${omitted} more changed`);
  return sortedObject(fields);
}

function fitText(text: string, bytes: number): string {
  // Escapes make JSON longer than the text, by up to six times.
  for (let room = bytes - 2; room > TRUNCATED.length; room = Math.floor(room / 2)) {
    const cut = cutText(text, room);
    if (jsonBytes(cut) <= bytes) return cut;
  }
  return TRUNCATED;
}

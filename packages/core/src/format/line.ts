import { type Entry, parseParts, SEAL_TEXT_FIELDS } from "./entry.ts";

// A record's line of NDJSON is its three texts and its seal, joined. Going by that is twice as fast as by way of
// the record. It is only a short cut: whatever these functions decline takes the long way.

const ENVELOPE_END = ',"v":1,';
const CONTENT_START = /,"(body|details|path|query|target)":/g;
const SEAL_START = ',"chain":';
const HEX = /^\w*$/;
const hex = (...fields: string[]): string => fields.map((field) => `,"${field}":"(\\w+)"`).join("");
const SEAL = new RegExp(
  `${SEAL_START}"([ !#-[\\]-~]*)","seq":([1-9]\\d{0,14})${hex("prev_hash", "hash", "mac", "key_id")}` +
    `(?:${hex("actor_salt", "actor_digest")})?(?:${hex("content_salt", "content_digest")})?}$`,
  "y",
);

function membersOf(part: string | null): string {
  return part === null ? "" : `${part.slice(1, -1)},`;
}

function isJoinable(part: string | null): boolean {
  return (
    part === null ||
    (part.startsWith('{"') && part.endsWith("}") && !part.includes("\n") && !part.includes("\r"))
  );
}

/** For an entry that was just sealed. The line has no end, and is yet to be escaped. */
export function lineOf(entry: Entry): string {
  const { envelope, actor, content, chain, seq } = entry;
  let line = `{${membersOf(envelope)}${membersOf(actor)}${membersOf(content)}`;
  line += `"chain":${JSON.stringify(chain)},"seq":${JSON.stringify(seq)}`;
  for (const field of SEAL_TEXT_FIELDS) if (entry[field] !== null) line += `,"${field}":"${entry[field]}"`;
  return `${line}}`;
}

/** Whether a stored entry has a line. It has none if its texts were edited into something that cannot be joined. */
export function hasLine(entry: Entry): boolean {
  const { envelope, actor, content } = entry;
  try {
    parseParts(entry);
    if (envelope === null || ![envelope, actor, content].every(isJoinable)) return false;
  } catch {
    return false;
  }
  return SEAL_TEXT_FIELDS.every((field) => HEX.test(entry[field] ?? ""));
}

/**
 * Cuts a line into texts and a seal, with nothing left over. It does not read the JSON, so the cuts are a guess,
 * which is right if the entry proves to be one that was sealed.
 */
export function splitLine(line: string): Entry | undefined {
  const sealStart = line.lastIndexOf(SEAL_START);
  const envelopeEnd = line.indexOf(ENVELOPE_END) + ENVELOPE_END.length - 1;
  SEAL.lastIndex = sealStart;
  const seal = SEAL.exec(line);
  if (!seal || line[envelopeEnd] !== "," || envelopeEnd > sealStart) return undefined;
  CONTENT_START.lastIndex = envelopeEnd;
  const contentStart = CONTENT_START.exec(line)?.index ?? sealStart;
  const between = (start: number, end: number): string | null =>
    start === end ? null : `{${line.slice(start + 1, end)}}`;
  return {
    chain: seal[1] as string,
    seq: Number(seal[2]),
    envelope: `${line.slice(0, envelopeEnd)}}`,
    actor: between(envelopeEnd, contentStart),
    content: between(contentStart, sealStart),
    prev_hash: seal[3] ?? null,
    hash: seal[4] ?? null,
    mac: seal[5] ?? null,
    key_id: seal[6] ?? null,
    actor_salt: seal[7] ?? null,
    actor_digest: seal[8] ?? null,
    content_salt: seal[9] ?? null,
    content_digest: seal[10] ?? null,
  };
}

/**
 * A stored actor has these texts as one control character each, which JSON never holds raw. That nearly halves a
 * request's headers, and plain SQL can undo it. Part of format 2: never change or reorder them.
 */
const TEXTS: readonly string[] = [
  '{"headers":{"accept":',
  '{"headers":{',
  ...[
    "accept-encoding",
    "accept-language",
    "authorization",
    "connection",
    "content-length",
    "content-type",
    "cookie",
    "host",
    "origin",
    "referer",
    "traceparent",
    "user-agent",
    "x-forwarded-for",
    "x-request-id",
    "principal_id",
    "request_id",
    "session_ref",
    "trace_id",
  ].map((name) => `,"${name}":`),
  ',"sec-ch-ua',
  ',"sec-fetch-',
  ',"x-forwarded-',
  '},"ip":',
  '"[REDACTED]"',
  '"application/json"',
  '"gzip, deflate, br"',
];

/** From 1 on, without those that a dump or an editor would alter: tab, line feed, carriage return and Ctrl-Z. */
const CODES: readonly number[] = Array.from({ length: 31 }, (_, index) => index + 1).filter(
  (code) => ![9, 10, 13, 26].includes(code),
);

export const PACKED: readonly (readonly [code: number, text: string])[] = TEXTS.map((text, index) => [
  CODES[index] as number,
  text,
]);

const CHARACTER_OF: ReadonlyMap<string, string> = new Map(
  PACKED.map(([code, text]) => [text, String.fromCharCode(code)]),
);
const TEXT_OF: readonly string[] = Array.from(
  { length: 32 },
  (_, code) => PACKED.find(([one]) => one === code)?.[1] ?? String.fromCharCode(code),
);
/** After a backslash a quotation mark is inside a value, where a search must still find it. */
const ANY_TEXT = new RegExp(
  `(?<!\\\\)(?:${TEXTS.map((text) => text.replace(/[[\]{}]/g, "\\$&")).join("|")})`,
  "g",
);

export function pack(actor: string): string {
  return actor.replace(ANY_TEXT, (text) => CHARACTER_OF.get(text) as string);
}

export function unpack(packed: string): string {
  let actor = "";
  let start = 0;
  for (let index = 0; index < packed.length; index++) {
    const code = packed.charCodeAt(index);
    if (code >= 32) continue;
    actor += packed.slice(start, index) + TEXT_OF[code];
    start = index + 1;
  }
  return actor + packed.slice(start);
}

/** The characters that stand for a value which holds this lower-case text. */
export function packedValuesWith(text: string): string[] {
  return PACKED.filter(([, value]) => value.startsWith('"') && value.toLowerCase().includes(text)).map(
    ([code]) => String.fromCharCode(code),
  );
}

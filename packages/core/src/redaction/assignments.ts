import { unescape as percentDecode } from "node:querystring";
import type { Rules } from "./rules.ts";
import { indexOrEnd, REDACTED, type Span, scan } from "./spans.ts";

/** The source of a pattern that matches every text with an assignment. A time of day is none. */
export const ASSIGNMENT_HINT = "[=>]|:(?<!\\d\\d:)|--[A-Za-z]";

// The search is for the separator, and the name is read backwards from it over a bounded distance.
const ASSIGNMENT =
  /[:=>](?<!:(?=\/\/))(?<=((?:(?:api|access|private) )?[\p{L}\d_.%[\]-]{1,64})(\\{0,7}["']|) {0,8}.)[=>]?(\s*)/giu;
const FLAG = /(?<![\w-])--([a-z][\w-]{1,63}) +(?!-)/gi;
const OPENING_QUOTE = /(\\{0,7})(["'`])/y;
/** As in the permission `secret:read` or the action `token:create`. */
const VERB = /[a-z_.:*-]{1,24}(?![^\s"',])/y;

const END_OF_LINE = /[\r\n]/g;
const END_OF_WORD = /\s/g;
const END_OF_ELEMENT = /<\//g;
const END_OF_JSON_SCALAR = /[,}\r\n]/g;
const END_OF_PARAMETER = /[&#\s"]/g;
const END_OF_SEGMENT = /[/;]/g;
const END_OF_SETTING = /[\r\n]|[ ;&][a-z][\w .-]{0,31}=(?![=\s]|$)/gi;

/** Finds the values in `password=…`, `"token": …`, `Cookie: …`, `<secret>…` and `--api-key …`. */
export function findAssignments(text: string, rules: Rules, inPath: boolean, spans: Span[]): void {
  const mask = (start: number, terminator: RegExp): number => {
    const span = quotedSpan(text, start) ?? { start, end: bareEnd(text, start, terminator) };
    if (span.end > span.start) spans.push(span);
    return span.end;
  };
  scan(text, ASSIGNMENT, ({ index, 1: name = "", 2: quote, 3: space }, start) => {
    const nameStart = text.lastIndexOf(name, index - name.length);
    const lead = text[nameStart - 1];
    const separator = text[index];
    const inQuery = separator === "=" && (lead === "?" || lead === "&" || lead === "#");
    const decoded = name.includes("%") ? percentDecode(name) : name;
    if (!rules.isSecretField(decoded) && !(inQuery && rules.isSecretParameter(decoded))) return start;
    if (separator === ">") return lead === "<" || lead === ":" ? mask(start, END_OF_ELEMENT) : start;
    if (quote) return mask(start, END_OF_JSON_SCALAR);
    if (inQuery) return space ? start : mask(start, END_OF_PARAMETER);
    if (separator === "=") return mask(start, inPath ? END_OF_SEGMENT : END_OF_SETTING);
    if (space) return mask(start, END_OF_LINE);
    VERB.lastIndex = start;
    const isHost = lead === "@" || text.startsWith("//", nameStart - 2);
    return isHost || VERB.test(text) ? start : mask(start, inPath ? END_OF_SEGMENT : END_OF_WORD);
  });
  if (!text.includes("--")) return;
  scan(text, FLAG, ({ 1: name = "" }, start) =>
    rules.isSecretField(name) ? mask(start, END_OF_WORD) : start,
  );
}

/** The inside of a quoted value. Its quotes are themselves escaped where JSON sits inside JSON. */
function quotedSpan(text: string, from: number): Span | undefined {
  OPENING_QUOTE.lastIndex = from;
  const opening = OPENING_QUOTE.exec(text);
  if (!opening) return undefined;
  const [{ length }, { length: escapes } = "", quote] = opening;
  const start = from + length;
  let backslashes = 0;
  for (let index = start; index < text.length; index++) {
    if (text[index] === quote && backslashes % (2 * escapes + 2) === escapes) {
      return { start, end: index - escapes };
    }
    backslashes = text[index] === "\\" ? backslashes + 1 : 0;
  }
  return { start, end: text.length };
}

function bareEnd(text: string, start: number, terminator: RegExp): number {
  const nested = (text[start] === "{" || text[start] === "[") && !text.startsWith(REDACTED, start);
  // Without a parser, nothing tells where a nested value ends.
  return nested ? text.length : indexOrEnd(text, terminator, start);
}

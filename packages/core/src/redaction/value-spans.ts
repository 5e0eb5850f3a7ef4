// Where a value ends in free text, given where it starts. Each search reads little more than it returns.
import { indexOrEnd, REDACTED, type Span } from "./spans.ts";

const OPENING_QUOTE = /(\\{0,7})(["'`])/y;
const END_OF_WORD = /\s|[,;&][a-z][\w.-]{0,31}[=:](?![=\s]|$)/gi;
const END_OF_LINE = /[\r\n]|(?<![=\\])["'](?=\s|$)/g;
const END_OF_SETTING =
  /[\r\n]|[)}](?=[\s,;]|$)(?<=[({][^\n]{0,128})| --[a-z]|;(?= ?[a-z][\w .-]{0,31}=(?![=\s]|$))|(?:,? |[,&])[a-z][\w.-]{0,31}(?:=(?![=\s]|$)|: )/gi;
const OPENERS: Readonly<Record<string, string>> = {
  ")": "(",
  "]": "[",
  "}": "{",
  '"': '"',
  "'": "'",
  "`": "`",
};
/** How far back an opening bracket or quote is looked for. */
const CONTEXT = 256;

/** The inside of a quoted value. Its quotes are themselves escaped where JSON sits inside JSON. */
export function quotedSpan(text: string, from: number): Span | undefined {
  OPENING_QUOTE.lastIndex = from;
  const opening = OPENING_QUOTE.exec(text);
  if (!opening) return undefined;
  const [{ length }, { length: escapes } = "", quote] = opening;
  const start = from + length;
  let backslashes = 0;
  for (let index = start; index < text.length; index++) {
    if (text[index] === quote && backslashes % (2 * escapes + 2) === escapes) {
      // SQL doubles a quote to escape it.
      if (quote !== "'" || text[index + 1] !== quote) return { start, end: index - escapes };
      index++;
    }
    backslashes = text[index] === "\\" ? backslashes + 1 : 0;
  }
  return { start, end: text.length };
}

/** An object or a list, with its brackets. */
export function bracketedSpan(text: string, start: number): Span | undefined {
  if ((text[start] !== "{" && text[start] !== "[") || text.startsWith(REDACTED, start)) return undefined;
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    const character = text[index] as string;
    const quoted = `\\"'`.includes(character) && quotedSpan(text, index);
    if (quoted) index = indexOrEnd(text, /["'`]/g, quoted.end);
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) {
      // In `{bcrypt}…` the brackets are only the start of the value.
      const goesOn = /[^\s,;)\]}"'\\]/.test(text.charAt(index + 1));
      return { start, end: goesOn ? wordSpan(text, index).end : index + 1 };
    }
  }
  return { start, end: text.length };
}

/** A value with no space in it. */
export function wordSpan(text: string, start: number): Span {
  return withoutClosers(text, start, indexOrEnd(text, END_OF_WORD, start));
}

/** A value that may hold spaces: a header's, to the end of its line, or a setting's, to the next setting. */
export function phraseSpan(text: string, start: number, kind: "line" | "setting"): Span {
  if (kind === "line") return withoutClosers(text, start, indexOrEnd(text, END_OF_LINE, start));
  const word = wordSpan(text, start);
  const nearby = text.slice(start, word.end + CONTEXT);
  // In a sentence, a word such as `hunter2` is the whole password. In a file or a connection string it may not be.
  const isWhole = word.end - start >= 6 && /[^\p{L}]/u.test(text.slice(start, word.end));
  const isDelimited =
    nearby[indexOrEnd(nearby, END_OF_SETTING, 0)] === ";" ||
    /(?:;|\n *)[\w. -]{1,64}[=:] *$/.test(before(text, start)) ||
    (/^[\w.-]{1,64} ?[=:] *$/.test(before(text, start)) && nearby.includes("\n"));
  return isWhole && !isDelimited
    ? word
    : withoutClosers(text, start, indexOrEnd(text, END_OF_SETTING, start));
}

/** Leaves to the text its own commas, and the brackets and quotes that it opened before the value. */
function withoutClosers(text: string, start: number, from: number): Span {
  if (text.slice(start, from) === REDACTED) return { start, end: from };
  const context = before(text, start);
  let end = from;
  for (; end > start + 1; end--) {
    const last = text[end - 1] as string;
    const opener = OPENERS[last];
    if (last !== "," && last !== ";" && !(opener && context.includes(opener))) break;
  }
  return { start, end };
}

function before(text: string, index: number): string {
  return text.slice(Math.max(0, index - CONTEXT), index);
}

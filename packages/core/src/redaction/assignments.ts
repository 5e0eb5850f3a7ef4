import { unescape as percentDecode } from "node:querystring";
import type { Hint } from "./hints.ts";
import { isSecretName, isSwitch } from "./names.ts";
import type { Rules } from "./rules.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";
import { bracketedSpan, phraseSpan, quotedSpan, wordSpan } from "./value-spans.ts";

/** A time of day is no assignment. */
export const ASSIGNMENT_HINT: Hint = { marks: "[=>：]|(?<!\\d\\d):|--" };

// The search is for the separator, and the name is read backwards from it over a bounded distance.
const ASSIGNMENT =
  /[:=>：](?<!:(?=\/\/))(?<=((?:(?:api|access|private|secret|recovery|verification|security|mot de) )?[\p{L}\p{M}\d_.%[\]-]{1,64})(\\{0,7}["']|) {0,8}.)[=>]{0,2}(\s*)/giu;
const FLAG = /(?<![\w-])--([a-z][\w-]{1,63}) +(?!-)/gi;
const END_OF_ELEMENT = /<\//g;
const END_OF_PART = /\r?\n--/g;
const END_OF_LINE = /[\r\n]/g;
/** Values whose name stands apart from them: a text that must be there, what comes before one, and what ends it. */
const LABELLED: readonly [mark: string, before: RegExp, end: RegExp][] = [
  // <add key="password" value="…"/>
  ["<", /\b(?:name|key|type)=["']([\w.:-]{1,64})["'][^<>]{0,128}? (?:value|content)=(?=["'])/gi, END_OF_LINE],
  // <wsse:Password Type="…">…
  ["</", /<(?:\w{1,32}:)?([\w.-]{1,64})\s[^<>]{0,256}(?<!\/)>(?!\s*<(?!!))/g, END_OF_ELEMENT],
  // A field of a multipart form.
  ["form-data", /form-data; name="([^"\r\n]{1,64})"(?:\r?\n[^\r\n]{1,128}){0,2}\r?\n\r?\n/g, END_OF_PART],
  // YAML's `name:` with `value:` on the next line.
  ["value:", /\b(?:name|key): ["']?([\w.-]{1,64})["']?\r?\n {0,64}value: (?=\S)/g, END_OF_LINE],
];
/** YAML's `|` or `>`, and the lines that are indented like the first. */
const BLOCK_SCALAR = /([|>][+-]?\r?\n( +))[^\r\n]*(?:(?:\r?\n)+\2[^\r\n]*)*/y;

/** As in the permission `secret:read` or the action `token:create`. */
const VERB = /[a-z_.:*-]{1,24}(?![^\s"',])/y;
/** A GraphQL type, up to its default value if it has one. */
const VARIABLE_TYPE = /\[{0,2}[A-Z][A-Za-z]{1,63}[!\]]{0,5}(?: *(=) *|(?=\s*[,)$@]))/y;
/** A type, a state or a placeholder, where a value could stand. */
const NO_VALUE =
  /(?:String!?|string|ID!|Int!|true|false|null|NULL|undefined|none|missing|expired|invalid|required|\?|\$\d{1,2}|\$\{\w{1,64}\})(?=$|[\r\n]|[,;)}](?!\w)| +[)}]| (?:AND|OR|WHERE) )/y;
/** A bound parameter before the next clause. Query builders write SQL in lower case. */
const SQL_PARAMETER = /(?:\?|\$\d{1,2}) (?:and|or|where|returning|limit|order by) /iy;
/** A validator's message. */
const MESSAGE = /(?:must|should|cannot) (?:be|have|contain|not) |is required|too (?:short|long|weak)\b/y;
/** The shell's `PWD`, unlike that of an ODBC connection string. */
const DIRECTORY = /\/(?:[\w.-]{1,64}\/){0,16}[\w.-]{0,64}(?=\s|$)/y;
const QUALIFIED_COLUMN = /\w{1,64}(\.\w{1,64})(?=[\s);]|$)/y;
const NEXT_KEY = /[\w.-]{1,64}:(?:\s|$)/y;
const VARIABLE = /\$([A-Za-z_]\w{0,63})(?![^\s,)}])/y;
const AUTH_SCHEME = /(?:bearer|basic|token|negotiate|ntlm|apikey|bot|dpop|ssws) +(?=\S)/iy;

/** Values that run to the end of their line, and values that may hold a space. */
const LINE_NAME = /cookie|authori[sz]ation|connection_?string|phrase|mnemonic|codes|words/i;
const WORD_NAME = /token|key|jwt|sig|sess|[cx]srf|otp/i;

const END_OF_JSON_SCALAR = /[,}\r\n]/g;
const END_OF_PARAMETER = /[&#\s"]/g;
const END_OF_SEGMENT = /[/;]/g;

/** Finds the values in `password=…`, `"token": …`, `Cookie: …`, `<secret>…` and `--api-key …`. */
export function findAssignments(text: string, rules: Rules, inPath: boolean, spans: Span[]): void {
  const mask = (span: Span | undefined): number | undefined => {
    if (span && span.end > span.start) spans.push(span);
    return span?.end;
  };
  scan(text, ASSIGNMENT, (match, start) => mask(assignedSecret(text, match, start, rules, inPath)));
  if (text.includes("--")) {
    scan(text, FLAG, ({ 1: name = "" }, start) =>
      rules.isSecretField(name) && !isSwitch(name)
        ? mask(quotedSpan(text, start) ?? wordSpan(text, start))
        : start,
    );
  }
  for (const [mark, before, end] of LABELLED) {
    if (!text.includes(mark)) continue;
    scan(text, before, ({ 1: name = "" }, start) =>
      rules.isSecretField(name) ? mask(blockSpan(text, start) ?? spanUntil(text, start, end)) : start,
    );
  }
}

function spanUntil(text: string, start: number, end: RegExp): Span {
  return quotedSpan(text, start) ?? { start, end: indexOrEnd(text, end, start) };
}

function blockSpan(text: string, start: number): Span | undefined {
  const [block, opening = ""] = matchAt(BLOCK_SCALAR, text, start) ?? [];
  return block ? { start: start + opening.length, end: start + block.length } : undefined;
}

function assignedSecret(
  text: string,
  { index, 1: name = "", 2: quote, 3: space }: RegExpExecArray,
  start: number,
  rules: Rules,
  inPath: boolean,
): Span | undefined {
  const nameStart = text.lastIndexOf(name, index - name.length);
  const lead = text[nameStart - 1];
  const separator = text[index];
  const decoded = name.includes("%") ? percentDecode(name) : name;
  const until = (end: RegExp): Span => spanUntil(text, start, end);

  if (separator === "=" && (lead === "?" || lead === "&" || lead === "#")) {
    const isSecret = rules.isSecretParameter(decoded) || rules.isAddedField(decoded);
    return isSecret && !space ? until(END_OF_PARAMETER) : undefined;
  }
  if (!rules.isSecretField(decoded)) return undefined;
  if (/^(?:OLD)?PWD$/.test(name) && lead !== ";" && matchAt(DIRECTORY, text, start)) return undefined;
  // A join compares two columns of one name: `a.token = b.token`.
  const column = space && name.includes(".") ? matchAt(QUALIFIED_COLUMN, text, start)?.[1] : undefined;
  if (column && name.endsWith(column)) return undefined;
  if (separator === ">") return lead === "<" || lead === ":" ? until(END_OF_ELEMENT) : undefined;
  if (separator === ":" && lead === "$") {
    const type = matchAt(VARIABLE_TYPE, text, start);
    if (type) return type[1] ? quotedSpan(text, start + type[0].length) : undefined;
  }
  if (space?.includes("\n") && matchAt(NEXT_KEY, text, start)) return undefined;
  const delimited = quotedSpan(text, start) ?? bracketedSpan(text, start) ?? blockSpan(text, start);
  if (delimited) return delimited;
  if (isPlaceholder(text, start) && !rules.isAddedField(decoded)) return undefined;
  if (quote) return until(END_OF_JSON_SCALAR);
  if (separator === ":" && !space) {
    const isHost = lead === "@" || text.startsWith("//", nameStart - 2);
    // In an ARN, `:secret:` is followed by the secret's name, and `secretsmanager:` by a region or an action.
    const isAws = name === "secretsmanager" || (lead === ":" && name === "secret");
    if (isHost || isAws || matchAt(VERB, text, start)) return undefined;
  }
  if (inPath) return until(END_OF_SEGMENT);
  const scheme = matchAt(AUTH_SCHEME, text, start)?.[0];
  if (scheme && /auth|token|key/i.test(name)) return wordSpan(text, start + scheme.length);
  if (LINE_NAME.test(name)) return phraseSpan(text, start, "line");
  if (WORD_NAME.test(name) || name.startsWith("--") || (separator === ":" && !space))
    return wordSpan(text, start);
  return phraseSpan(text, start, "setting");
}

function isPlaceholder(text: string, start: number): boolean {
  if ([NO_VALUE, SQL_PARAMETER, MESSAGE].some((pattern) => matchAt(pattern, text, start))) return true;
  const variable = matchAt(VARIABLE, text, start)?.[1];
  // A password may begin with `$` too, so a variable must be declared or be named for a secret.
  const isDeclared = (): boolean => text.slice(Math.max(0, start - 2048), start).includes(`$${variable}:`);
  return variable !== undefined && ((isSecretName(variable) && !/\d/.test(variable)) || isDeclared());
}

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

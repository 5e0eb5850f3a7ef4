import { type Hint, testOf } from "./hints.ts";
import { type Span, scan } from "./spans.ts";

// Every pattern here either fails within a fixed distance or consumes all that it read, which keeps the
// search linear.

/** Keys that announce their issuer: a prefix, and the rest. */
const ISSUED_KEYS = [
  ["[sr]k_(?:live|test)_", "(?:(?<=\\b.{8})[\\w-]+|[A-Za-z0-9]{16}[\\w-]*)"],
  ["whsec_", "[\\w+/=]{8,}"],
  ["sk-", "(?<![A-Za-z]sk-)(?!(?:[a-z]{1,12}-){1,12}[a-z]{1,12}(?![\\w-]))[\\w-]{20,}"],
  ["_secret_", "(?<=\\b(?:pi|seti|src|cs_live|cs_test)_\\w{14,80}_secret_)[A-Za-z0-9]{16,}"],
  ["gh[pousr]_", "\\w{20,}"],
  ["github_pat_", "\\w{20,}"],
  ["glpat-", "[\\w.-]{16,}"],
  ["npm_", "[A-Za-z0-9]{30,}"],
  ["hf_", "[A-Za-z0-9]{30,}"],
  ["shp(?:at|ca|pa|ss)_", "\\w{20,}"],
  ["xox[a-z]-", "[\\w-]{10,}"],
  ["A[KS]IA", "[A-Z0-9]{16}\\b"],
  ["AIza", "[\\w-]{30,}"],
  ["ya29\\.", "[\\w.-]{20,}"],
  ["GOCSPX-", "[\\w-]{20,}"],
  ["SG\\.", "[\\w-]{20}[\\w.-]{20,}"],
  [
    "(?:dop_v1|lin_api|ntn|sbp|sb_secret|pplx|gsk|r8|glsa|dckr_pat|figd|pscale_pw|nfp)_",
    "(?=[\\w-]{0,40}\\d)[A-Za-z0-9][\\w-]{29,}",
  ],
  ["(?:xapp|xkeysib|PMAK|sq0csp|sq0atp|tskey|pypi)-", "(?=[\\w-]{0,40}\\d)[\\w-]{30,}"],
  ["ATATT3", "[\\w=-]{30,}"],
  ["AGE-SECRET-KEY-1", "[A-Z0-9]{20,}"],
  ["hv[sb]\\.", "[\\w-]{20,}"],
  ["\\$(?:2[aby]|argon2(?:id|i|d)|scrypt|pbkdf2[\\w-]{0,8}|[56y])\\$", "[\\w$./+=,]{20,}"],
  ["-----BEGIN ", "[A-Z0-9 ]{0,32}PRIVATE KEY[^]*?(?:-----END [A-Z0-9 ]{0,48}-----|$)"],
] as const;

const ISSUED_KEY = new RegExp(ISSUED_KEYS.map((parts) => parts.join("")).join("|"), "g");
const JWT = /eyJ[\w-]{7,}(?:\.[\w=-]*){0,4}/g;
const AUTH_SCHEME = /(bearer|basic)[\s+]{1,8}([\w.~+/=%|:-]+)/gi;
const PROSE_AFTER_BEARER =
  /^(?:tokens?|auth|authentication|scheme|realm=?|of|is|and|or|bonds?|shares?)[.:]?$/i;
const CARD =
  /(?<![A-Za-z\d]|\d\.)[2-6]\d{3}(?:\d{10,12}|([ .-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![A-Za-z\d])/g;
/** Issuer ranges at their usual lengths. Other lengths are far more often timestamps, barcodes or ids. */
const CARD_RANGE = /^(?:(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[0689]\d{12})$/;

/** Longer than this, an unfinished token at the end of a text is taken for a secret that was cut short. */
export const UNFINISHED_LENGTH = 512;

const PREFIXES = ISSUED_KEYS.map(([prefix]) => prefix);
const endsInMark = (prefix: string): boolean => /[_$.-]$/.test(prefix);

export const SHAPE_HINT: Hint = {
  marks: PREFIXES.filter(endsInMark).join("|"),
  words: [
    ...PREFIXES.filter((prefix) => !endsInMark(prefix)).map((prefix) => `${prefix}.`),
    "eyJ..|earer|EARER|asic[\\s+]|ASIC[\\s+]|\\d\\d\\d\\d[ .-]?\\d\\d\\d\\d",
  ].join("|"),
};
const mayHoldShape = testOf([SHAPE_HINT]);

/** Finds what is a secret under any name: keys, tokens, credentials of HTTP and card numbers. */
export function findShapes(text: string, spans: Span[]): void {
  if (!mayHoldShape(text)) return;
  scan(text, ISSUED_KEY, ({ index }, end) => void spans.push({ start: index, end }));
  scan(text, JWT, ({ 0: token, index }, end) => {
    const unfinished = end === text.length && token.length > UNFINISHED_LENGTH;
    if (unfinished || token.split(".").length >= 3) spans.push({ start: index, end });
    return end;
  });
  scan(text, AUTH_SCHEME, ({ 1: scheme = "", 2: value = "" }, end) => {
    const secret = /^bearer/i.test(scheme) ? !PROSE_AFTER_BEARER.test(value) : isUserAndPassword(value);
    if (secret) spans.push({ start: end - value.length, end });
    // What was taken for the value may itself end in the name of a scheme.
    return end - Math.min(value.length, "bearer".length);
  });
  scan(text, CARD, ({ 0: number, index }, end) => {
    if (isCardNumber(number.replace(/\D/g, ""))) spans.push({ start: index, end });
    return index + 1;
  });
}

function isUserAndPassword(base64: string): boolean {
  const decoded = Buffer.from(base64, "base64").toString();
  return decoded.length > 2 && decoded.includes(":") && !/[\p{Cc}\ufffd]/u.test(decoded.slice(0, -1));
}

export function isCardNumber(digits: string): boolean {
  if (!CARD_RANGE.test(digits)) return false;
  let luhnSum = 0;
  for (let place = 0; place < digits.length; place++) {
    const digit = (digits.charCodeAt(digits.length - 1 - place) - 48) * (1 + (place % 2));
    luhnSum += digit > 9 ? digit - 9 : digit;
  }
  return luhnSum % 10 === 0;
}

import {
  DESCRIPTIONS,
  EVENT_WORDS,
  FACT_WORDS,
  LAST_WORDS,
  LOOK_ALIKES,
  QUERY_NAMES,
  SIGN_IN_METHODS,
  STEMS,
  USUAL_COLUMNS,
  WORDS,
} from "./vocabulary.ts";

export type NameTest = (name: string) => boolean;

const STEM = new RegExp(STEMS.normalize("NFKC"));
const MAY_BE_SECRET = new RegExp(`${STEM.source}|${WORDS}|${LAST_WORDS}`);
const SECRET_WORD = new RegExp(
  `(?:^| )(?:${WORDS}(?: |$)|${LAST_WORDS}(?: confirm\\w*| hash| number| value| header)?$)`,
);
const SESSION_ID = /sess(?:ion)?id$/;
const FACT = new RegExp(` ${FACT_WORDS}$`);
/** These end in a fact's word and still hold the secret. */
const NO_FACT = /(?:^secret|magic link|otp auth) ur[il]$| (?:for|of) /;
/** Unlike `passwordRequired`, the heading `Password (required)` stands over passwords. */
const REQUIRED_MARK = /[([]required[^)\]]{0,32}[)\]]$/i;
const LOOK_ALIKE = new RegExp(`(?:^| )${LOOK_ALIKES}$`);
const DESCRIPTION = new RegExp(`(?:^| )${DESCRIPTIONS}$`);
const QUERY_NAME = new RegExp(`^${QUERY_NAMES}$`);
const USUAL_COLUMN = new RegExp(`^${USUAL_COLUMNS}$`);
const CREDENTIAL = /^(?!-)[\w.-]{0,64}(?:password|secret|token|key)$/i;
const EVENT = new RegExp(`^${EVENT_WORDS} password$| ${EVENT_WORDS}$`);
const SIGN_IN_METHOD = new RegExp(`^${SIGN_IN_METHODS}$`);
const SWITCH =
  /^-*(?:(?:no|ask|prompt|skip|show|hide|print|reveal|include|allow|ignore|enable|disable|generate|require)-|with-(?:token|registry-auth)$)|-(?:stdin|prompt)$/;
const HEADER_NAME =
  /(?<!idempotency|cache|partition|public|surrogate)key$|session$|signature|hmac|assertion|oidc|clientcert|^secwebsocketprotocol$/;

/** No field has so long a name, so what it holds is not worth the search. */
export const MAX_NAME_LENGTH = 256;
const NESTING = /[.[\]/]/;

/** The one spelling of `apiKey`, `API_KEY` and `api-key`. */
export function foldName(name: string): string {
  if (/^[a-z\d]*$/.test(name)) return name;
  const isAscii = /^[ -~]*$/.test(name);
  return (isAscii ? name.toLowerCase().replace(/[^a-z\d]+/g, "") : wordsOf(name).join("")) || name;
}

/** In lower case, and without the accents of Latin and Greek letters. */
function wordsOf(name: string): string[] {
  const spaced = name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** A name's words with spaces between them, and no numbers. */
function phraseOf(name: string): string {
  return wordsOf(name)
    .filter((word) => !/^\d/.test(word))
    .join(" ");
}

/** `user[password][0]` is secret when it, or any name on the way, is. */
function atAnyLevel(test: NameTest): NameTest {
  return (name) =>
    name.length > MAX_NAME_LENGTH || test(name) || (NESTING.test(name) && name.split(NESTING).some(test));
}

export const isSecretName: NameTest = atAnyLevel((name) => {
  const folded = foldName(name);
  if (!MAY_BE_SECRET.test(folded)) return false;
  const phrase = phraseOf(name.replace(REQUIRED_MARK, ""));
  const lookAlike = LOOK_ALIKE.exec(phrase);
  if (lookAlike) return isSecretName(phrase.slice(0, lookAlike.index));
  if (SESSION_ID.test(folded)) return true;
  if (FACT.test(phrase) && !NO_FACT.test(phrase)) return false;
  return STEM.test(folded) || SECRET_WORD.test(phrase);
});

/** Whether a field of an object under a secret's name only describes that secret. */
export function isDescription(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && DESCRIPTION.test(phraseOf(name));
}

export function isUsualColumn(name: unknown): boolean {
  return typeof name === "string" && name.length <= MAX_NAME_LENGTH && USUAL_COLUMN.test(foldName(name));
}

/** Unlike `password_reset`, which may be an event in a row of data. */
export function isCredential(name: unknown): boolean {
  return typeof name === "string" && CREDENTIAL.test(name);
}

/** As "Forgot password" and `password_reset` are, unlike `reset_token`. */
export function isEvent(name: string): boolean {
  return EVENT.test(phraseOf(name));
}

export function isSignInMethod(cell: string): boolean {
  return cell.length <= MAX_NAME_LENGTH && SIGN_IN_METHOD.test(foldName(cell));
}

/** Whether a flag takes no value, though it may have a secret's name: `--password-stdin`. */
export function isSwitch(flag: string): boolean {
  return SWITCH.test(flag);
}

/** For names that are secret in a query and not in a body. */
export function isSecretInQuery(name: string): boolean {
  return QUERY_NAME.test(foldName(name.endsWith("]") ? name.replace(/\[\d*\]$/, "") : name));
}

/** For names that are suspect in a header and not in a body. */
export function isSecretInHeader(name: string): boolean {
  return HEADER_NAME.test(foldName(name));
}

/** Matches the names in any spelling, also as the last words of a longer one: `iban` covers `payeeIban`. */
export function addedNames(names: readonly string[] = []): NameTest {
  // Names match at any depth, so of a path such as `user.email` the last name is enough.
  const folded = names.map((name) => foldName(name.split(/[.[\]*]/).findLast(Boolean) ?? name));
  if (folded.length === 0) return () => false;
  return atAnyLevel((name) => {
    const whole = foldName(name);
    return folded.some((added) => whole === added || (whole.endsWith(added) && endsInWords(name, added)));
  });
}

/** Matches whole names only, in any spelling: keeping `token` must not keep `accessToken`. */
export function keptNames(names: readonly string[] = []): NameTest {
  const folded = new Set(names.map(foldName));
  return (name) => folded.size > 0 && name.length <= MAX_NAME_LENGTH && folded.has(foldName(name));
}

function endsInWords(name: string, folded: string): boolean {
  return wordsOf(name).some((_, index, words) => words.slice(index).join("") === folded);
}

const KINDS_OF_NAME = [
  /^[A-Z]+(?:_[A-Z]+)+$/,
  /^(?:authorization|(?:set-)?cookie|accept(?:-[a-z]+)?|content-(?:type|length)|origin|user-agent|x(?:-[a-z]+){2,4})$/i,
  /^(?:\/[\w.-]+){2,}$/,
];

/** Two of one kind, side by side, are both names: of variables, of headers or of files. */
export function areAlike(one: unknown, other: unknown): boolean {
  if (typeof one !== "string" || typeof other !== "string") return false;
  return KINDS_OF_NAME.some((kind) => kind.test(one) && kind.test(other));
}

/** A column such as `method`, whose cells may be the word "password". */
export function isChoice(name: string): boolean {
  return /(?:method|factor|action|event|step|mode)$/i.test(name);
}

/** `["grant_type", "password"]` is a name and its value. */
export function namesChoice(name: unknown): boolean {
  return typeof name === "string" && /(?:type|kind|method|mode|field|action|scope|factor|step)$/i.test(name);
}

export type NameTest = (name: string) => boolean;

/** Secret anywhere in a folded name. */
const STEM = new RegExp(
  [
    "passw(?:or)?d(?!less)|passphrase|passcode|secret(?!ar)|token(?!i[sz])|credential",
    "authori[sz]ation|cookie|connectionstring|rawheaders|mnemonic|(?:seed|recovery)phrase",
    "(?:api|app|access|account|auth|client|encryption|hmac|licen[cs]e|master|priv|private)key",
    "(?:service|session|shared|signing|ssh|subscription)key",
    "(?:access|auth|backup|device|mfa|onetime|pin|recovery|reset|security|twofactor|verification|2fa)code",
    "codeverifier|clientassertion|samlresponse|securityanswer",
    "cardnum|ccnum|creditcard|socialsecurity",
  ].join("|"),
);
/** Too short to look for inside other words: `pin` is in `shipping`. */
const ANY_WORD = "pwd?|[th]?otp|cv[vc]|ssn|jwt|bearer|[cx]srf|psk";
const LAST_WORD = "pass|pin|pan|auth|creds|sig|signature";
const SESSION_ID = "sess(?:ion)?id$";

const MAY_BE_SECRET = new RegExp(`${STEM.source}|${ANY_WORD}|${LAST_WORD}|${SESSION_ID}`);
const SECRET_WORD = new RegExp(`\\b(?:${ANY_WORD})\\b|\\b(?:${LAST_WORD})(?: confirm\\w*| hash)?$`);
const IS_SESSION_ID = new RegExp(SESSION_ID);

/** Facts about a secret, such as `tokenCount`, `apiKeyId` and `max_tokens`. */
const ABOUT_A_SECRET = new RegExp(
  [
    " (?:ids?|arn|count|length|limit|usage|used|type|kind|name|label|brand|scopes?|status|method|policy)$",
    " (?:at|date|time|ttl|expires(?: in)?|expiry|expiration|endpoint|version|strength|consent|last)$",
    "^(?:max|min|num|total|prompt|completion|input|output|cached|reasoning) (?:\\w+ )?tokens$",
  ].join("|"),
);

/** Ordinary in a body, where `state` is part of an address, but credentials in a URL. */
const QUERY_NAME = /^(?:code|state|key|sid|session|hmac|assertion)$/;
const HEADER_NAME =
  /(?<!idempotency|cache|partition|public|surrogate)key$|session$|signature|hmac|assertion|oidc|clientcert|^secwebsocketprotocol$/;

/** No field has so long a name, so what it holds is not worth the search. */
const MAX_NAME_LENGTH = 256;
const NESTING = /[.[\]/]/;

/** The one spelling of `apiKey`, `API_KEY` and `api-key`. */
export function foldName(name: string): string {
  if (/^[a-z\d]*$/.test(name)) return name;
  if (/^[\w-]*$/.test(name)) return name.toLowerCase().replace(/[_-]/g, "");
  return wordsOf(name).join("") || name;
}

function wordsOf(name: string): string[] {
  const spaced = name
    .normalize("NFKC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
  return spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** `user[password][0]` is secret when it, or any name on the way, is. */
function atAnyLevel(test: NameTest): NameTest {
  return (name) =>
    name.length > MAX_NAME_LENGTH || test(name) || (NESTING.test(name) && name.split(NESTING).some(test));
}

export const isSecretName: NameTest = atAnyLevel((name) => {
  const folded = foldName(name);
  if (!MAY_BE_SECRET.test(folded)) return false;
  if (IS_SESSION_ID.test(folded)) return true;
  const words = wordsOf(name)
    .filter((word) => !/^\d/.test(word))
    .join(" ");
  return !ABOUT_A_SECRET.test(words) && (STEM.test(folded) || SECRET_WORD.test(words));
});

/** For names that are secret in a query and not in a body. */
export function isSecretInQuery(name: string): boolean {
  return QUERY_NAME.test(name.toLowerCase().replace(/\[\d*\]$/, ""));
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

function endsInWords(name: string, folded: string): boolean {
  return wordsOf(name).some((_, index, words) => words.slice(index).join("") === folded);
}

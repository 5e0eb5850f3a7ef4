// Links that carry a credential, such as those in a reset or invitation mail, where no route names it.

/** The source of a pattern for the words that lead to a credential in a path. */
export const LINK_WORDS: string = [
  "reset|forgot|recover|passw|verif|confirm|activat|invit|magic|unsubscribe|unlock|redeem",
  "token|otp|log-?in|sign-?in|sign_in",
].join("|");

const LINK_WORD = new RegExp(
  `(?:^|[^a-z])(?:${[
    "(?:password|pw)?reset(?:password|pw)?|forgot(?:password)?|recover(?:y|password)?|(?:set|new|change)?password",
    "(?:email)?verif(?:y|ication)(?:email)?|confirm(?:ation|email)?|activat(?:e|ion)",
    "(?:accept)?invit(?:e|ation)s?|magic(?:link|login)?|passwordless|unsubscribe|unlock|redeem",
    "token|otp|log-?in|sign[_-]?in",
  ].join("|")})s?(?![a-z])`,
);
/** `/invitations/ID` and `/login-events/ID` name a resource, and `/invite/KEY` is a link. */
const COLLECTION = /[^s]s$/;
const LINK_COLLECTION = /(?:invit|reset|verif|confirm|activat|magic)[a-z_-]*s$/;

const TOKEN_CHARACTERS = /^[\w.~+=%:|!*$/-]{6,}$/;
const READABLE_PIECE =
  /^(?:[A-Z]?[a-z]{1,19}(?:[A-Z][a-z]{2,19}|At|By|Id|In|On|To|Up){0,5}\d{0,2}|[A-Z]{0,3}\d{0,4}|\d[a-z]{2})$/;
const UNPRONOUNCEABLE = /[bcdfghj-np-tv-xz]{5}/;
const NUMBERED_WORD = /^[a-z]{4,}-\d+$/;

/** Takes a segment in lower case. */
export function isLinkWord(segment: string): boolean {
  return LINK_WORD.test(segment) && (!COLLECTION.test(segment) || LINK_COLLECTION.test(segment));
}

export function isCollection(segment: string): boolean {
  return COLLECTION.test(segment);
}

/** Whether a text looks generated, as a token does and `step-2` or `resendEmail` does not. */
export function isOpaque(text: string): boolean {
  return (
    TOKEN_CHARACTERS.test(text) &&
    !NUMBERED_WORD.test(text) &&
    !text.split(/[_.:=/-]/).every((piece) => READABLE_PIECE.test(piece) && !UNPRONOUNCEABLE.test(piece))
  );
}

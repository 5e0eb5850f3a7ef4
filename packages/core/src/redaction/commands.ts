// Credentials with no `name=` before them: in command lines, data source names, SQL and sentences.
import { type Hint, testOf } from "./hints.ts";
import { isOpaque } from "./links.ts";
import { type Span, scan } from "./spans.ts";
import { quotedSpan, wordSpan } from "./value-spans.ts";

export const COMMAND_HINT: Hint = {
  marks: " -|[:/]\\S{1,128}@",
  words: "asswo|asswd|assph|ASSWO|ASSWD|_key |_KEY | BY ['\"]| by ['\"]",
};
const mayHoldCommand = testOf(COMMAND_HINT);

/** A flag, where one of these programs is named shortly before it. */
const flagOf = (programs: string, flag: string): string =>
  ` ${flag}(?<=\\b(?:${programs})\\b(?:[^\\n|;]|\\\\\\n){0,400})`;

/** Each ends where a password starts. */
const BEFORE_PASSWORD = new RegExp(
  [
    flagOf("mysql\\w{0,8}|mariadb|7z|7za", "-p(?=\\S)"),
    `${flagOf("mongo\\w{0,8}|(?:docker|podman|az|oc|cf|registry) login|mosquitto_[ps]ub", "-p")} +`,
    "\\bsshpass -p *",
    `${flagOf("redis-cli|valkey-cli", "-a")} +`,
    `${flagOf("ldap[a-z]{3,6}", "-w")} +`,
    `${flagOf("sqlcmd|bcp|zip|unzip|ipmitool", "-P")} +`,
    " -(?:store|key|srcstore|deststore)?pass(?:word|in|out)? +(?:pass:)?",
    "(?:IDENTIFIED|identified)(?: (?:WITH|with) \\w{1,32})? (?:BY|by) (?=['\"])",
    "(?:PASSWORD|[Pp]assword) (?=')",
  ].join("|"),
  "g",
);

/** Ends after the user of `-u user:password`. `docker run -u 1000:1000` has the same form. */
const BEFORE_USER_PASSWORD = new RegExp(
  `(?:${flagOf("curl|https?|xh|smbclient", "(?:-[a-zA-Z]{0,4}[uU]|-a|--auth|--(?:proxy-)?user)")}[ =]?| (?:-u|--user)[ =](?!\\d|\\$\\(|\\w+:(?:root|\\d+|nogroup)\\b))(["']?)([^\\s:%"']{0,128})[:%](?!//)`,
  "g",
);

/** `user:password@tcp(host)`, `user:password@host:5432` and Oracle's `user/password@host`. */
const DATA_SOURCE =
  /@(?<=(?:oracle:\w{3,4}:|sqlplus |expdp |impdp )\w{1,64}\/(\S{1,128})@)|@(?=(?:tcp6?|unix)\(|\/\w|[\w.-]{1,253}(?::\d{2,5}(?![\da-f])|\/\w))(?<=(?:^|[\s"'=(,])([\w.-]{1,64}):(?!\/\/)([^\s"']{1,128})@)/g;
const NO_USER = /^(?:mailto|sips?|xmpp|acct|npm|jsr|pkg|git|jdbc|from|to|cc)$/i;

/** As in `.netrc`, `ENV DB_PASSWORD …` and "the password is …". */
const BEFORE_WORD =
  /(?:passw(?:or)?d|passphrase|(?:secret|api|access|private)_key)(?: is| was| (?:set |changed )?to)? +/gi;

export function findCommandSecrets(text: string, spans: Span[]): void {
  if (!mayHoldCommand(text)) return;
  const mask = (span: Span): number => {
    if (span.end > span.start) spans.push(span);
    return span.end;
  };
  scan(text, BEFORE_PASSWORD, (_, start) => mask(quotedSpan(text, start) ?? wordSpan(text, start)));
  scan(text, BEFORE_USER_PASSWORD, ({ 1: quote, 2: user = "" }, start) => {
    const userStart = start - 1 - user.length;
    const { end } =
      (quote && quotedSpan(text, userStart - 1)) || quotedSpan(text, start) || wordSpan(text, start);
    // With no password, the user is an API key.
    return end > start ? mask({ start, end }) : void mask({ start: userStart, end: start - 1 });
  });
  scan(text, DATA_SOURCE, ({ index, 1: afterSlash = "", 2: user = "", 3: afterColon }) =>
    NO_USER.test(user)
      ? undefined
      : void mask({ start: index - (afterColon ?? afterSlash).length, end: index }),
  );
  scan(text, BEFORE_WORD, (_, start) => {
    const span = quotedSpan(text, start) ?? wordSpan(text, start);
    const word = text.slice(span.start, span.end);
    const isPassword = isOpaque(word) || /^(?=.*[a-z])(?=.*\d)[^\s:/]{6,128}$/i.test(word);
    return isPassword && !/^\w+[=:]/.test(word) ? mask(span) : span.end;
  });
}

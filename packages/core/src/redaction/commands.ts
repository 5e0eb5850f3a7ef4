// Credentials with no `name=` before them: in command lines, data source names, SQL and sentences.
import { type Hint, testOf } from "./hints.ts";
import { isOpaque } from "./links.ts";
import { PASSWORD_PLACES, PROGRAM_WORDS } from "./programs.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";
import { quotedSpan, wordSpan } from "./value-spans.ts";

export const COMMAND_HINT: Hint = {
  marks: " -|[:/]\\S{1,128}@|WIFI:",
  words: `asswo|asswd|assph|ASSWO|ASSWD|_key |_KEY |TOKEN |ECRET |hToken | BY ['"]| by ['"]|${PROGRAM_WORDS}`,
};
const mayHoldCommand = testOf([COMMAND_HINT]);

const END_OF_COMMAND = /(?<!\\\r?)\n| \| | && /g;

/** The same in any text. `docker run -u 1000:1000` names a user and a group. */
const BEFORE_PASSWORD = new RegExp(
  [
    " (?:-u|--user)[ =](?!\\d|\\$|\\w{1,32}:(?:root|\\d+|nogroup)\\b)([\"']?)([\\w.@-]{1,128}):(?!//)",
    "\\bsshpass -p *",
    " -(?:store|key|srcstore|deststore)?pass(?:word|in|out)? +(?:pass:)?",
    "(?:IDENTIFIED|identified)(?: (?:WITH|with) \\w{1,32})? (?:BY|by) (?=['\"])",
    "(?:PASSWORD|[Pp]assword) (?=')",
  ].join("|"),
  "g",
);

/** The text of a Wi-Fi QR code. */
const WIFI_PASSWORD = /(?<=WIFI:(?:[^\n]{0,128};)?P:)(?:\\.|[^;\\])+/g;
const ORACLE_LOGIN = /(?<=oracle:\w{3,4}:|sqlplus |expdp |impdp )\w{1,64}\/(\S{1,128})@/g;
/** `user:password@` with no scheme. The third group is there if what follows cannot be a mail address's domain. */
const LOGIN =
  /(?<![^\s"'=(,])([\w.-]{1,64}):(?!\/\/)([^\s"']{1,128})@(?=((?:tcp6?|unix)\(|\/\w|[\w.-]{1,253}(?::\d{2,5}(?![\da-f])|\/\w))|[a-z][\w-]{0,62}(?![\w:-]))/g;
const SCHEME = /^(?:mailto|sips?|xmpp|acct|npm|jsr|pkg|git|jdbc)$/i;
const ADDRESS_LABEL = /(?:user|mail|account|group|member|owner|author|assignee|from|to|cc|by|id)$/i;

/** As in `.netrc`, `ENV DB_PASSWORD …` and "the password is …". */
const BEFORE_WORD =
  /(?<!-no-)(?:passw(?:or)?d|passphrase|authtoken|_token|_secret|(?:secret|api|access|private)_key)(?: is| was| (?:set |changed )?to)? +/gi;

export function findCommandSecrets(text: string, spans: Span[]): void {
  if (!mayHoldCommand(text)) return;
  const mask = (span: Span): number => {
    if (span.end > span.start) spans.push(span);
    return span.end;
  };
  for (const [program, flag] of PASSWORD_PLACES) {
    scan(text, program, (_, from) => {
      const end = indexOrEnd(text, END_OF_COMMAND, from);
      const command = text.slice(from, end);
      scan(command, flag, (match, start) => {
        const span = passwordAfter(command, match, start);
        mask({ start: from + span.start, end: from + span.end });
        return Math.max(start, span.end);
      });
      return end;
    });
  }
  scan(text, BEFORE_PASSWORD, (match, start) => Math.max(start, mask(passwordAfter(text, match, start))));
  scan(text, BEFORE_WORD, (_, start) => {
    const span = quotedSpan(text, start) ?? wordSpan(text, start);
    const word = text.slice(span.start, span.end);
    return looksLikePassword(word) && !/^\w+[=:]/.test(word) ? mask(span) : span.end;
  });
  if (text.includes("WIFI:")) scan(text, WIFI_PASSWORD, ({ index }, end) => mask({ start: index, end }));
  if (!text.includes("@")) return;
  const maskBeforeAt = (password: string, end: number): undefined =>
    void mask({ start: end - 1 - password.length, end: end - 1 });
  scan(text, ORACLE_LOGIN, ({ 1: password = "" }, end) => maskBeforeAt(password, end));
  scan(text, LOGIN, ({ 1: user = "", 2: password = "", 3: server }, end) => {
    const isLogin = server !== undefined || (!ADDRESS_LABEL.test(user) && looksLikePassword(password));
    return isLogin && !SCHEME.test(user) ? maskBeforeAt(password, end) : end;
  });
}

function passwordAfter(text: string, { 1: quote, 2: user }: RegExpExecArray, start: number): Span {
  const userStart = start - 1 - (user?.length ?? 0);
  const quoted = quote ? quotedSpan(text, userStart - 1) : undefined;
  const password = quoted ? { start, end: quoted.end } : (quotedSpan(text, start) ?? wordSpan(text, start));
  // With no password, the user is an API key.
  return user && password.end <= password.start ? { start: userStart, end: start - 1 } : password;
}

export function looksLikePassword(word: string): boolean {
  return isOpaque(word) || (/^[^\s:/]{6,128}$/.test(word) && /\d/.test(word) && /[a-z]/i.test(word));
}

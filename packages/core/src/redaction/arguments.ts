// Passwords in a program's list of arguments, where no flag names them.
import { findCommandSecrets, looksLikePassword } from "./commands.ts";
import type { KeyReader } from "./keys.ts";
import type { Fields } from "./plain.ts";
import { FLAGLESS_PROGRAM } from "./programs.ts";
import type { Span } from "./spans.ts";

/** To these programs and subcommands, `-p` means something else. To any other it may be a password. */
const OTHER_USE_OF_P =
  /(?:^|[\s/\\])(?:mkdir|cp|ssh|scp|rsync|tar|git|patch|ps|psql|pg_\w+|tsc|cargo|node|npx|pytest|make|nmap|ip6?tables|kubectl|mosquitto_\w+|compose|(?:docker|podman) (?:run|create))(?:\.exe)?(?= )/;
/** A port, a mapping of ports, a path or the next flag. */
const NO_PASSWORD =
  /^(?:(?:[\d.]{7,15}:)?\d{1,5}(?:[:,-]\d{1,5}){0,8}(?:\/(?:tcp|udp))?|(?:\.{1,2}|~)?\/[\w./-]*|\.|--?[a-zA-Z][a-z-]*(?:=.*)?)$/;
const MAX_ARGUMENTS = 8192;
const MAX_ARGUMENT_LENGTH = 128;

/** Whether a list may be a command whose password follows no `-` flag. */
export function startsCommand([first]: readonly unknown[]): boolean {
  return typeof first === "string" && first.length <= MAX_ARGUMENT_LENGTH && FLAGLESS_PROGRAM.test(first);
}

/** The program that an object names beside its arguments, as in `{ command, args }`, with any subcommand. */
export function programIn(holder: Fields, readKey: KeyReader): string {
  return Object.keys(holder)
    .filter((name) => readKey(name).part === "program")
    .flatMap((name) => (Array.isArray(holder[name]) ? holder[name].slice(0, 2) : [holder[name]]))
    .filter((word) => typeof word === "string" && word[0] !== "-")
    .join(" ");
}

/** The indices of the arguments that hold a password. `program` is given where the list does not start with it. */
export function secretArguments(items: readonly unknown[], program: string = ""): Set<number> {
  const wordOf = (item: unknown): string =>
    typeof item === "string" || typeof item === "number" ? String(item).slice(0, MAX_ARGUMENT_LENGTH) : "";
  // One argument is one word, and nothing in it is the shell's.
  const words = Array.from(items.slice(0, MAX_ARGUMENTS), (item) => wordOf(item).replace(/[\s"'`]/g, "_"));
  const start = `${wordOf(program)} `;
  const line = start + words.join(" ");
  const spans: Span[] = [];
  findCommandSecrets(line, spans);
  const starts = spans.map((span) => span.start).sort((a, b) => b - a);
  const takesPassword = !OTHER_USE_OF_P.test(line.slice(0, line.indexOf(" -") + 1));
  const secrets = new Set<number>();
  let end = start.length;
  words.forEach((word, index) => {
    const wordStart = end;
    for (end += word.length + 1; (starts.at(-1) ?? end) < end; starts.pop())
      if (starts.at(-1) === wordStart || /^[-/]/.test(word) || words[index - 1]?.[0] === "-")
        secrets.add(index);
    const isAfterP = words[index - 1] === "-p" && !NO_PASSWORD.test(word);
    const isJoinedToP = word.startsWith("-p") && looksLikePassword(word.slice(2));
    if (takesPassword && (isAfterP || isJoinedToP)) secrets.add(index);
  });
  return secrets;
}

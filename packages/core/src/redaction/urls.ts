import { segmentsOf } from "./segments.ts";
import { UNFINISHED_LENGTH } from "./shapes.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";
import { findTemplate, parseTemplates, type Template } from "./templates.ts";

/** JSON may escape the slashes. */
const AFTER_SCHEME = /:\\?\/\\?\//g;
const END_OF_URL = /[\s"]|:\\?\/\\?\//g;
const END_OF_FRAGMENT = /[\s"<>]/g;
/** A colon that starts no port starts a password, which people often leave unescaped. */
const USER_AND_PASSWORD = /^[^/?#:[]*:(?!\d{1,5}(?![^/?#,;)\\'>]))/;

/** Hosts whose URLs are credentials. */
const WEBHOOKS = new Map<string, Template[]>([
  ["hooks.slack.com", parseTemplates("/:kind/*")],
  ["discord.com", parseTemplates("/api/webhooks/*")],
  ["api.telegram.org", parseTemplates("/:bot")],
]);

/** Finds the user info, the fragment and the secret path segments of each absolute URL. */
export function findUrlSecrets(text: string, spans: Span[]): void {
  scan(text, AFTER_SCHEME, ({ index }, start) => {
    const end = indexOrEnd(text, END_OF_URL, start);
    const isWeb = text.endsWith("http", index) || text.endsWith("https", index);
    const hostStart = start + userInfoLength(text.slice(start, end), isWeb, end === text.length);
    if (hostStart > start) spans.push({ start, end: hostStart, silent: true });

    const url = text.slice(hostStart, end);
    const [, host = "", path = ""] = /^([^/?#]*)([^?#]*)/.exec(url) as RegExpExecArray;
    for (const template of WEBHOOKS.get(host.toLowerCase()) ?? [])
      findTemplate(segmentsOf(path, hostStart + host.length), template, spans);

    if (!url.includes("#")) return end;
    const fragmentStart = hostStart + url.indexOf("#");
    const fragmentEnd = indexOrEnd(text, END_OF_FRAGMENT, fragmentStart);
    spans.push({ start: fragmentStart, end: fragmentEnd, silent: true });
    return fragmentEnd;
  });
}

function userInfoLength(url: string, isWeb: boolean, mayGoOn: boolean): number {
  if (url.length <= UNFINISHED_LENGTH && !url.includes("@")) return 0;
  const authority = url.slice(0, indexOrEnd(url, /[/?#]/g, 0));
  // On the web, a later `@` is more likely part of the path than of the password.
  const reach = !(isWeb && authority.includes("@")) && USER_AND_PASSWORD.test(url) ? url : authority;
  const length = reach.lastIndexOf("@") + 1;
  const unfinished = mayGoOn && reach === url && url.length - length > UNFINISHED_LENGTH;
  return unfinished ? url.length : length;
}

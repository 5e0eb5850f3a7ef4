import { isOpaque } from "./links.ts";
import { UNFINISHED_LENGTH } from "./shapes.ts";
import { indexOrEnd, type Span, scan } from "./spans.ts";

/** JSON may escape the slashes. */
const AFTER_SCHEME = /:\\?\/\\?\//g;
const END_OF_URL = /[\s"]|:\\?\/\\?\//g;
const END_OF_AUTHORITY = /[/?#]/g;
/** A colon that starts no port starts a password, which people often leave unescaped. */
const USER_AND_PASSWORD = /^[^/?#:[]*:(?!\d{1,5}(?![^/?#,;)\\'>]))/;
/** A fragment may be a key, as in links to end-to-end encrypted files. Its named values are assignments. */
const FRAGMENT_WORD = /(?<=^|[#!,]|(?:json|room)=)[\w+-]{10,}={0,2}(?![\w+=-])/g;
const MIN_KEY_LENGTH = 16;

/** URLs that are credentials. Each pattern ends where the secret starts. */
const WEBHOOK = new RegExp(
  `^(?:${[
    "hooks\\.slack(?:-gov)?\\.com/[a-z]+/",
    "(?:\\w+\\.)?discord(?:app)?\\.com/api/(?:v\\d+/)?webhooks/\\d+/",
    "api\\.telegram\\.org/(?:file/)?bot(?=[^/])",
    "(?:[\\w-]+\\.webhook|outlook)\\.office(?:365)?\\.com/webhook(?:b2)?/",
    "hooks\\.zapier\\.com/hooks/\\w+/",
    "hook\\.(?:\\w+\\.)?(?:make|integromat)\\.com/",
    "maker\\.ifttt\\.com/(?:trigger/[^/]+/(?:json/)?with/key|use)/",
    "open\\.(?:feishu\\.cn|larksuite\\.com)/open-apis/bot/(?:v2/)?hook/",
    "events\\.(?:eu\\.)?pagerduty\\.com/integration/",
    "api\\.netlify\\.com/build_hooks/",
    "api\\.vercel\\.com/v1/integrations/deploy/",
    "hooks\\.airtable\\.com/workflows/v1/genericWebhook/",
    "webexapis\\.com/v1/webhooks/incoming/",
    "[\\w-]+\\.infura\\.io/(?:ws/)?v3/",
    "[\\w-]+\\.g\\.alchemy\\.com/v2/",
    "hc-ping\\.com/",
    // Mattermost and Rocket.Chat run on any host.
    "[^/]+/hooks/(?=[a-z\\d]{24})",
  ]
    .join("|")
    .replace(/(?<!\[\^)\//g, "(?::443)?\\\\?/")})`,
  "i",
);
const WEBHOOK_SECRET = /^[\w@:%./\\=~-]*[\w=~-]/;

/** Finds the password, the key in the fragment and the webhook secret of each absolute URL. */
export function findUrlSecrets(text: string, spans: Span[]): void {
  scan(text, AFTER_SCHEME, ({ index }, start) => {
    const end = indexOrEnd(text, END_OF_URL, start);
    const isWeb = text.endsWith("http", index) || text.endsWith("https", index);
    const hostStart = start + userInfoLength(text.slice(start, end), isWeb, end === text.length);
    if (hostStart > start)
      findInUserInfo(text.slice(start, hostStart).replace(/@$/, ""), start, isWeb, spans);

    const url = text.slice(hostStart, end);
    const prefix = WEBHOOK.exec(url)?.[0].length;
    const secret =
      prefix && WEBHOOK_SECRET.exec(url.slice(prefix))?.[0].replace(/\/(?:send|get|set)[A-Z]\w+$/, "");
    if (prefix && secret) spans.push({ start: hostStart + prefix, end: hostStart + prefix + secret.length });

    const fragment = url.indexOf("#");
    if (fragment === -1) return end;
    const offset = hostStart + fragment;
    scan(url.slice(fragment), FRAGMENT_WORD, ({ 0: word, index: at }, wordEnd) => {
      if (isOpaque(word)) spans.push({ start: offset + at, end: offset + wordEnd });
      return wordEnd;
    });
    return end;
  });
}

/** A user's name stays, unless it is a token, as in `https://TOKEN@host` and `TOKEN:x-oauth-basic`. */
function findInUserInfo(userInfo: string, start: number, isWeb: boolean, spans: Span[]): void {
  const user = userInfo.split(":", 1)[0] as string;
  const password = userInfo.slice(user.length + 1);
  const standsAlone = /^(?:|x|x-oauth-basic|api_token)$/i.test(password);
  const isToken = standsAlone ? isWeb || isOpaque(user) : user.length >= MIN_KEY_LENGTH && isOpaque(user);
  if (user && isToken) spans.push({ start, end: start + user.length });
  if (password && !(standsAlone && isToken))
    spans.push({ start: start + user.length + 1, end: start + userInfo.length });
}

function userInfoLength(url: string, isWeb: boolean, mayGoOn: boolean): number {
  if (url.length <= UNFINISHED_LENGTH && !url.includes("@")) return 0;
  const authority = url.slice(0, indexOrEnd(url, END_OF_AUTHORITY, 0));
  // On the web, a later `@` is more likely part of the path than of the password.
  const reach = !(isWeb && authority.includes("@")) && USER_AND_PASSWORD.test(url) ? url : authority;
  const length = reach.lastIndexOf("@") + 1;
  const unfinished = mayGoOn && reach === url && url.length - length > UNFINISHED_LENGTH;
  return unfinished ? url.length : length;
}

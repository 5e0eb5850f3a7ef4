import { BoundedCache, detach, isVocabulary } from "../base/cache.ts";
import { jsonString } from "./keys.ts";
import { foldName, isSecretInHeader, isSecretName } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import type { Rules } from "./rules.ts";
import { REDACTED } from "./spans.ts";
import { isPlainText, redactText } from "./text.ts";

/** Harmless, and with few distinct values. */
const DESCRIPTIVE = new RegExp(
  `^(?:${[
    ":authority|:method|:protocol|:scheme|host|origin|user-agent|via",
    "accept(?:-charset|-encoding|-language)?|content-(?:encoding|language|type)",
    "cache-control|connection|dnt|expect|keep-alive|pragma|priority|te|transfer-encoding|upgrade",
    "access-control-request-(?:headers|method)|upgrade-insecure-requests|x-requested-with",
    "sec-ch-ua(?:-mobile|-platform)?|sec-fetch-(?:dest|mode|site|user)|sec-gpc|sec-websocket-version",
    "x-forwarded-(?:host|port|proto)|x-http-method-override",
  ].join("|")})$`,
);
/** Harmless, and different from one request to the next. */
const PER_REQUEST = new RegExp(
  `^(?:${[
    "content-length|content-range|range|date|if-(?:un)?modified-since|referer",
    "forwarded|x-forwarded-for|x-real-ip|cf-connecting-ip|true-client-ip",
    "x-request-id|x-correlation-id|traceparent|x-amzn-trace-id|cf-ray",
  ].join("|")})$`,
);
/** Copies of the request's own URL, whose secret segments only the router knows. */
const RAW_URL = /^(?::path|x-(?:envoy-)?(?:original|forwarded|rewrite)-(?:ur[il]|path))$/;

const CACHED_NAMES = 2048;
const CACHED_LAYOUTS = 256;
const MAX_CACHED_NAMES = 128;
const CACHED_VALUES = 1024;
const MAX_CACHED_VALUE_LENGTH = 256;

/** A descriptive value in which nothing was found, and what stands between its quotation marks. */
type CleanValue = readonly [value: string, json: string];

/** A header whose value is stored. */
interface Kept {
  /** Of its values in the raw list. */
  positions: number[];
  isDescriptive: boolean;
  /** The JSON from the end of this value to the start of the next that is kept. */
  after: string;
  /** The next request will probably repeat it. */
  last: CleanValue | undefined;
}

/** All that follows from the names of a request's headers and their order, which clients seldom change. */
interface Layout {
  rawNames: string[];
  /** The JSON up to the first value that is kept. */
  opening: string;
  kept: Kept[];
}

/** What is known of a header from its name. */
interface Header {
  /** As it is stored. */
  name: string;
  keepsValue: boolean;
  isDescriptive: boolean;
  isCached: boolean;
}

export function createHeaderRedactor(
  { recordHeaders = [] }: RedactorOptions,
  rules: Rules,
): (raw: readonly string[]) => string {
  const listed = new Set(recordHeaders === "all" ? [] : recordHeaders.map(foldName));
  const headers = new BoundedCache<string, Header>(CACHED_NAMES);
  const layouts = new BoundedCache<number, Layout>(CACHED_LAYOUTS);
  const cleanValues = new BoundedCache<string, CleanValue>(CACHED_VALUES);

  function keepsValue(name: string): boolean {
    if (rules.isAddedHeader(name)) return false;
    if (DESCRIPTIVE.test(name) || PER_REQUEST.test(name)) return true;
    if (recordHeaders !== "all") return listed.has(foldName(name)) && !isSecretName(name);
    return !isSecretName(name) && !isSecretInHeader(name) && !RAW_URL.test(name);
  }

  function headerOf(rawName: string): Header {
    const cached = headers.get(rawName);
    if (cached) return cached;
    const stored = redactText(rawName, rules);
    const name = detach(stored === rawName ? stored.toLowerCase() : stored);
    const isCached = stored === rawName && isVocabulary(rawName);
    const header = { name, keepsValue: keepsValue(name), isDescriptive: DESCRIPTIVE.test(name), isCached };
    if (isCached) headers.set(detach(rawName), header);
    return header;
  }

  function layoutOf(raw: readonly string[]): Layout {
    const fingerprint = fingerprintOf(raw);
    const cached = layouts.get(fingerprint);
    if (cached && hasNames(raw, cached.rawNames)) return cached;
    const rawNames = raw.filter((_, index) => index % 2 === 0);
    const lines = rawNames.map((rawName, index) => ({ header: headerOf(rawName), position: 2 * index + 1 }));
    lines.sort(({ header: a }, { header: b }) => (a.name < b.name ? -1 : Number(a.name !== b.name)));
    const kept: Kept[] = [];
    const members: string[] = [];
    lines.forEach(({ header: { name, keepsValue, isDescriptive }, position }, index) => {
      if (lines[index - 1]?.header.name !== name) {
        // JSON holds no tab, so one can stand for the value.
        members.push(`${jsonString(name)}:"${keepsValue ? "\t" : REDACTED}"`);
        if (keepsValue) kept.push({ positions: [], isDescriptive, after: "", last: undefined });
      }
      if (keepsValue) kept.at(-1)?.positions.push(position);
    });
    const [opening = "", ...afters] = `{${members.join(",")}}`.split("\t");
    for (const [index, header] of kept.entries()) header.after = afters[index] as string;
    const layout = { rawNames, opening, kept };
    if (lines.length <= MAX_CACHED_NAMES && lines.every(({ header }) => header.isCached))
      layouts.set(fingerprint, { ...layout, rawNames: rawNames.map(detach) });
    return layout;
  }

  /** Without its quotation marks. */
  function valueJson(header: Kept, value: string): string {
    if (!header.isDescriptive && isPlainText(value)) return value;
    if (value === header.last?.[0]) return header.last[1];
    let clean = header.isDescriptive ? cleanValues.get(value) : undefined;
    if (!clean) {
      const stored = redactText(value, rules);
      if (!header.isDescriptive || stored !== value || value.length > MAX_CACHED_VALUE_LENGTH)
        return jsonString(stored).slice(1, -1);
      const copy = detach(value);
      clean = [copy, jsonString(copy).slice(1, -1)];
      cleanValues.set(copy, clean);
    }
    header.last = clean;
    return clean[1];
  }

  return (raw) => {
    const { opening, kept } = layoutOf(raw);
    let json = opening;
    for (const header of kept) {
      const { positions } = header;
      const value =
        positions.length === 1
          ? (raw[positions[0] as number] ?? "")
          : positions.map((at) => raw[at]).join(", ");
      json += valueJson(header, value) + header.after;
    }
    return json;
  };
}

/** Far cheaper than hashing each name. A collision only costs a rebuilt layout. */
function fingerprintOf(raw: readonly string[]): number {
  let fingerprint = 0;
  for (let index = 0; index < raw.length; index += 2) {
    const name = raw[index] as string;
    fingerprint =
      (Math.imul(fingerprint, 131) + name.length * 257 + name.charCodeAt(name.length >> 1)) & 0x3fffffff;
  }
  return fingerprint;
}

function hasNames(raw: readonly string[], names: readonly string[]): boolean {
  return raw.length === 2 * names.length && names.every((name, index) => raw[2 * index] === name);
}

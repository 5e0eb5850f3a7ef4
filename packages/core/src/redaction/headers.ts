import { BoundedCache, detach, isVocabulary } from "./cache.ts";
import { sortedObject } from "./keys.ts";
import { foldName, isSecretInHeader, isSecretName } from "./names.ts";
import type { RedactorOptions, Rules } from "./rules.ts";
import { REDACTED } from "./spans.ts";
import { redactText } from "./text.ts";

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

const CACHED_LAYOUTS = 256;
const MAX_CACHED_HEADERS = 100;
const CACHED_VALUES = 1024;
const MAX_CACHED_VALUE_LENGTH = 256;

/** All that follows from the names of a request's headers and their order, which clients seldom change. */
interface Layout {
  rawNames: string[];
  /** Every name in order, with its value masked. */
  masked: Record<string, string>;
  kept: { name: string; positions: number[]; descriptive: boolean }[];
}

export function createHeaderRedactor(
  { recordHeaders = [] }: RedactorOptions,
  rules: Rules,
): (raw: readonly string[]) => Record<string, string> {
  const listed = new Set(recordHeaders === "all" ? [] : recordHeaders.map(foldName));
  const layouts = new BoundedCache<number, Layout>(CACHED_LAYOUTS);
  const cleanValues = new BoundedCache<string, string>(CACHED_VALUES);

  function keepsValue(name: string): boolean {
    if (rules.isAddedHeader(name)) return false;
    if (DESCRIPTIVE.test(name) || PER_REQUEST.test(name)) return true;
    if (recordHeaders !== "all") return listed.has(foldName(name)) && !isSecretName(name);
    return !isSecretName(name) && !isSecretInHeader(name) && !RAW_URL.test(name);
  }

  function layoutOf(raw: readonly string[]): Layout {
    const fingerprint = fingerprintOf(raw);
    const cached = layouts.get(fingerprint);
    if (cached && hasNames(raw, cached.rawNames)) return cached;

    const rawNames = raw.filter((_, index) => index % 2 === 0).map(detach);
    let cacheable = rawNames.length <= MAX_CACHED_HEADERS;
    const positions = new Map<string, number[]>();
    rawNames.forEach((rawName, index) => {
      const stored = redactText(rawName, rules);
      cacheable &&= stored === rawName && isVocabulary(rawName);
      const name = stored === rawName ? stored.toLowerCase() : stored;
      if (!positions.get(name)?.push(2 * index + 1)) positions.set(name, [2 * index + 1]);
    });
    const layout = {
      rawNames,
      masked: sortedObject([...positions.keys()].map((name) => [name, REDACTED])),
      kept: [...positions]
        .filter(([name]) => keepsValue(name))
        .map(([name, positions]) => ({ name, positions, descriptive: DESCRIPTIVE.test(name) })),
    };
    if (cacheable) layouts.set(fingerprint, layout);
    return layout;
  }

  function descriptiveValue(value: string): string {
    const cached = cleanValues.get(value);
    if (cached !== undefined) return cached;
    const stored = redactText(value, rules);
    if (stored === value && value.length <= MAX_CACHED_VALUE_LENGTH) {
      const copy = detach(value);
      cleanValues.set(copy, copy);
    }
    return stored;
  }

  return (raw) => {
    const { masked, kept } = layoutOf(raw);
    const headers = { ...masked };
    for (const { name, positions, descriptive } of kept) {
      const value =
        positions.length === 1
          ? (raw[positions[0] as number] ?? "")
          : positions.map((at) => raw[at]).join(", ");
      headers[name] = descriptive ? descriptiveValue(value) : redactText(value, rules);
    }
    return headers;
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

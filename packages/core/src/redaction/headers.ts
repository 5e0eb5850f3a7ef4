import { BoundedCache, detach, isVocabulary } from "../base/cache.ts";
import { jsonInside } from "./keys.ts";
import { foldName, isSecretInHeader, isSecretName } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import type { Rules } from "./rules.ts";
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

/** In all layouts together. */
const CACHED_NAMES = 8192;
const CACHED_VALUES = 1024;
const MAX_CACHED_VALUE_LENGTH = 256;

/** A descriptive value that holds no secret. */
interface CleanValue {
  value: string;
  json: string;
}

/** A header whose value is stored. */
interface Kept {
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

export function createHeaderRedactor(
  { recordHeaders = [] }: RedactorOptions,
  rules: Rules,
): (raw: readonly string[]) => string {
  const listed = new Set(recordHeaders === "all" ? [] : recordHeaders.map(foldName));
  const layouts = new BoundedCache<number, Layout>(CACHED_NAMES);
  const cleanValues = new BoundedCache<string, CleanValue>(CACHED_VALUES);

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
    let cacheable = true;
    const positions = new Map<string, number[]>();
    rawNames.forEach((rawName, index) => {
      const stored = redactText(rawName, rules);
      cacheable &&= stored === rawName && isVocabulary(rawName);
      const name = stored === rawName ? stored.toLowerCase() : stored;
      if (!positions.get(name)?.push(2 * index + 1)) positions.set(name, [2 * index + 1]);
    });
    const kept: Kept[] = [];
    const members = [...positions.keys()].sort().map((name) => {
      if (!keepsValue(name)) return `${JSON.stringify(name)}:"${REDACTED}"`;
      const isDescriptive = DESCRIPTIVE.test(name);
      kept.push({ positions: positions.get(name) as number[], isDescriptive, after: "", last: undefined });
      // JSON holds no tab, so one can stand for the value.
      return `${JSON.stringify(name)}:"\t"`;
    });
    const [opening = "", ...afters] = `{${members.join(",")}}`.split("\t");
    kept.forEach((header, index) => {
      header.after = afters[index] as string;
    });
    const layout = { rawNames, opening, kept };
    if (cacheable) layouts.set(fingerprint, layout, rawNames.length);
    return layout;
  }

  function valueJson(header: Kept, value: string): string {
    if (!header.isDescriptive) return jsonInside(redactText(value, rules));
    if (value === header.last?.value) return header.last.json;
    let clean = cleanValues.get(value);
    if (clean === undefined) {
      const stored = redactText(value, rules);
      if (stored !== value || value.length > MAX_CACHED_VALUE_LENGTH) return jsonInside(stored);
      const copy = detach(value);
      clean = { value: copy, json: jsonInside(copy) };
      cleanValues.set(copy, clean);
    }
    header.last = clean;
    return clean.json;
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

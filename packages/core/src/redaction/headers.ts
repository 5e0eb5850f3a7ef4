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
const CACHED_VALUES = 1024;
const MAX_CACHED_VALUE_LENGTH = 256;

/** What is known of a header from its name. */
interface Header {
  /** As it is stored. */
  name: string;
  /** Its member of the JSON object: whole if the value is masked, and otherwise up to the value. */
  json: string;
  keepsValue: boolean;
  isDescriptive: boolean;
}

export function createHeaderRedactor(
  { recordHeaders = [] }: RedactorOptions,
  rules: Rules,
): (raw: readonly string[]) => string {
  const listed = new Set(recordHeaders === "all" ? [] : recordHeaders.map(foldName));
  const headers = new BoundedCache<string, Header>(CACHED_NAMES);
  /** The JSON of descriptive values in which nothing was found. */
  const cleanValues = new BoundedCache<string, string>(CACHED_VALUES);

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
    const keeps = keepsValue(name);
    const json = `${jsonString(name)}:${keeps ? "" : jsonString(REDACTED)}`;
    const header = { name, json, keepsValue: keeps, isDescriptive: DESCRIPTIVE.test(name) };
    if (stored === rawName && isVocabulary(rawName)) headers.set(detach(rawName), header);
    return header;
  }

  function valueJson({ isDescriptive }: Header, value: string): string {
    const cached = isDescriptive ? cleanValues.get(value) : undefined;
    if (cached) return cached;
    if (!isDescriptive && isPlainText(value)) return `"${value}"`;
    const stored = redactText(value, rules);
    if (isDescriptive && stored === value && value.length <= MAX_CACHED_VALUE_LENGTH) {
      const copy = detach(value);
      cleanValues.set(copy, jsonString(copy));
    }
    return jsonString(stored);
  }

  return (raw) => {
    const lines: { header: Header; value: string }[] = [];
    for (let index = 0; index < raw.length; index += 2) {
      lines.push({ header: headerOf(raw[index] as string), value: raw[index + 1] ?? "" });
    }
    lines.sort(({ header: a }, { header: b }) => (a.name < b.name ? -1 : Number(a.name !== b.name)));
    let members = "";
    let repeated = "";
    lines.forEach(({ header, value }, index) => {
      if (lines[index + 1]?.header.name === header.name) {
        repeated += `${value}, `;
        return;
      }
      members +=
        (members && ",") + header.json + (header.keepsValue ? valueJson(header, repeated + value) : "");
      repeated = "";
    });
    return `{${members}}`;
  };
}

import { unescape as percentDecode } from "node:querystring";

/** A segment of a route: a literal in lower case, or the parameters in it. */
export type RoutePart = string | { names: string[]; spansSegments: boolean };

/** Each optional part doubles the forms of a route. */
const MAX_FORMS = 16;

/** `:id(\d+)` in Express 4 and Fastify, and `:id{\d+}` in Hono, where Express 5 has `:file{.:ext}`. */
const CONSTRAINT = /(:\w+)(\((?:\\.|\([^()]*\)|[^()\\])*\)|\{(?!\/|.?:\w)(?:\\.|\{[^{}]*\}|[^{}\\])*\})/g;
const OPENAPI_PARAMETER = /(?<=\/)\{(\w+)\}/g;
const OPTIONAL_PARAMETER = /(\/:\w+\+?)\?/g;
const OPTIONAL_GROUP = /\{([^{}]*)\}/;
const PARAMETER = /(?<![:\\]):(?:"([^"]*)"|([\p{L}\d_$]+))|\*([\p{L}\d_$]*)/gu;

/** The forms of an Express, Fastify or Hono route: one with and one without each optional part. */
export function parseRoute(template: string): RoutePart[][] {
  const normal = template
    .replace(CONSTRAINT, (_, name: string, pattern: string) =>
      /(?<!\\)\.[+*]/.test(pattern) ? `${name}+` : name,
    )
    .replace(OPENAPI_PARAMETER, ":$1")
    .replace(OPTIONAL_PARAMETER, "{$1}");
  let forms = [normal];
  while (forms.some((form) => OPTIONAL_GROUP.test(form))) {
    const expanded = forms.flatMap((form) => ["$1", ""].map((part) => form.replace(OPTIONAL_GROUP, part)));
    forms = [...new Set(expanded)].slice(0, MAX_FORMS);
  }
  return forms.map((form) => form.split("/").filter(Boolean).map(parsePart));
}

function parsePart(part: string): RoutePart {
  const names = Array.from(part.matchAll(PARAMETER), (match) => match[1] ?? match[2] ?? match[3] ?? "");
  if (names.length > 0) return { names, spansSegments: /\*|\+$/.test(part) };
  return percentDecode(part.replace(/::|\\:/g, ":")).toLowerCase();
}

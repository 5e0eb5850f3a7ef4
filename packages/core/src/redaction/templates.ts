import { unescape as percentDecode } from "node:querystring";
import { type Span, scan } from "./spans.ts";

const ONE = Symbol("one segment");
const REST = Symbol("the remaining segments");

/** A `redactPaths` entry: literal segments in lower case, and placeholders. */
export type Template = readonly (string | typeof ONE | typeof REST)[];

export interface Segment extends Span {
  /** Decoded and in lower case. */
  text: string;
}

export function parseTemplate(template: string): Template {
  const parts = template
    .split("/")
    .filter(Boolean)
    .map((part, index, all) => {
      if (!/[:*{]/.test(part)) return percentDecode(part).toLowerCase();
      return index === all.length - 1 && /[*+]/.test(part) ? REST : ONE;
    });
  return parts.every((part) => typeof part === "string") ? [...parts, REST] : parts;
}

export function segmentsOf(path: string, offset = 0): Segment[] {
  const segments: Segment[] = [];
  scan(path, /[^/]+/g, ({ 0: raw, index }, end) => {
    const text = (raw.includes("%") ? percentDecode(raw) : raw).toLowerCase();
    if (text !== ".") segments.push({ start: offset + index, end: offset + end, text });
    return end;
  });
  return segments;
}

/** Finds the placeholders' segments in a path that starts at `offset` of its text. */
export function findTemplates(
  path: string,
  offset: number,
  templates: readonly Template[],
  spans: Span[],
): void {
  if (templates.length === 0) return;
  // A proxy may read an encoded slash or a backslash as a separator, so both readings count.
  const separated = path.replace(/%2f|%5c|\\/gi, (separator) => "/".repeat(separator.length));
  for (const reading of separated === path ? [path] : [path, separated]) {
    const segments = segmentsOf(reading, offset);
    for (const template of templates) matchTemplate(segments, template, spans);
  }
}

function matchTemplate(segments: Segment[], template: Template, spans: Span[]): void {
  // One that starts with a literal also matches under a mount prefix.
  const lastStart = Math.min(
    segments.length - template.length,
    typeof template[0] === "string" ? Infinity : 0,
  );
  for (let first = 0; first <= lastStart; first++) {
    const at = (index: number): Segment => segments[first + index] as Segment;
    if (!template.every((part, index) => typeof part !== "string" || isLiteral(at(index).text, part)))
      continue;
    template.forEach((part, index) => {
      if (part === ONE) spans.push(at(index));
      if (part === REST) spans.push({ start: at(index).start, end: (segments.at(-1) as Segment).end });
    });
  }
}

/** Also with a matrix parameter, an extension or stray space after it. */
function isLiteral(segment: string, literal: string): boolean {
  return segment.startsWith(literal) && !/[\p{L}\d_-]/u.test(segment.charAt(literal.length));
}

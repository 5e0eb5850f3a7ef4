import { unescape as percentDecode } from "node:querystring";
import { type Span, scan } from "./spans.ts";

export interface Segment extends Span {
  /** Percent-decoded. */
  value: string;
  /** The value in lower case. */
  text: string;
}

/** JSON may put a backslash before a slash. */
const SEGMENT = /[^/\\]+(?:\\+[^/\\]+)*/g;

/** The segments of a path that starts at `offset` of its text. */
export function segmentsOf(path: string, offset = 0): Segment[] {
  const segments: Segment[] = [];
  scan(path, SEGMENT, ({ 0: raw, index }, end) => {
    const value = raw.includes("%") ? percentDecode(raw) : raw;
    if (value !== ".")
      segments.push({ start: offset + index, end: offset + end, value, text: value.toLowerCase() });
    return end;
  });
  return segments;
}

/** A segment without the matrix parameter, extension or stray space after it. */
export function stemOf(segment: string): string {
  return /^[\p{L}\d_-]*/u.exec(segment)?.[0] ?? segment;
}

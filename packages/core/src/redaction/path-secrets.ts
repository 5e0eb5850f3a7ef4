import type { Rules } from "./rules.ts";
import { segmentsOf } from "./segments.ts";
import { REDACTED, type Span, scan } from "./spans.ts";
import { findTemplate } from "./templates.ts";

/** A URL's host, which is skipped, or a path up to its query or the end of its word. */
const PATH_IN_TEXT = /:\\?\/\\?\/[^\s"'<>/?#]*|((?:(?<![\w.-])[\w-]+)?\/[^\s"<>?#&`]*)/g;
const CLOSING_PUNCTUATION = ".,;:!')]}\\";

/** Finds the secret segments of a path that starts at `offset` of its text. */
export function findInPath(path: string, offset: number, rules: Rules, spans: Span[]): void {
  if (!mayHoldSecret(path, rules)) return;
  // A proxy may read an encoded slash or a backslash as a separator, so both readings count.
  const separated = path.replace(/%2f|%5c|\\/gi, (separator) => "/".repeat(separator.length));
  for (const reading of separated === path ? [path] : [path, separated]) {
    const segments = segmentsOf(reading, offset);
    rules.routes.findSecrets(segments, spans);
    for (const template of rules.templates) findTemplate(segments, template, spans);
  }
}

/** Finds the secret segments of every path in a text, whether or not it is part of a URL. */
export function findInPaths(text: string, rules: Rules, spans: Span[]): void {
  if (!mayHoldSecret(text, rules)) return;
  scan(text, PATH_IN_TEXT, ({ 1: path, index }, end) => {
    if (path === undefined) return end;
    let length = path.length;
    while (CLOSING_PUNCTUATION.includes(path.charAt(length - 1)) && !path.endsWith(REDACTED, length))
      length--;
    findInPath(path.slice(0, length), index, rules, spans);
    return end;
  });
}

function mayHoldSecret(text: string, rules: Rules): boolean {
  return rules.templates.length > 0 || text.includes("%") || rules.routes.mayHoldSecret(text);
}

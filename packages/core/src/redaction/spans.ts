export const REDACTED = "[REDACTED]";

/** A range of a text that must not be stored. */
export interface Span {
  start: number;
  end: number;
}

/** The text up to `limit` with its spans masked. Spans may overlap and come in any order. */
export function maskSpans(text: string, spans: Span[], limit: number = text.length): string {
  let result = "";
  let read = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= limit) break;
    if (start >= read) result += text.slice(read, start) + REDACTED;
    read = Math.max(read, end);
  }
  return result + text.slice(read, limit);
}

/** Where a global pattern next matches, or the end of the text. */
export function indexOrEnd(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

/** Calls `visit` on each match of a global pattern. It may return the index at which the search resumes. */
export function scan(
  text: string,
  pattern: RegExp,
  visit: (match: RegExpExecArray, end: number) => number | undefined,
): void {
  for (let from = 0; ; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    const end = pattern.lastIndex;
    from = visit(match, end) ?? end;
  }
}

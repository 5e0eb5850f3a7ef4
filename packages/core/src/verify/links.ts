import type { Range } from "../base/ranges.ts";
import { type Findings, markOf } from "./findings.ts";

const LEAST_TO_JOIN = 1024;

/**
 * A record's place in its chain. A stub has no `prev_hash`. A record whose own seal fails has neither hash: that
 * is reported, and not its links too.
 */
export interface Link {
  seq: number;
  prev_hash?: string | null;
  hash?: string | null;
}

/** Records whose numbers follow each other. */
export interface Span {
  start: Link;
  end: Link;
}

/** Checks that a chain's records are linked, in whatever order they come. It keeps only the ends of each span. */
export class Links {
  readonly #chain: string;
  readonly #findings: Findings;
  #spans: Span[] = [];
  #joinAt: number = LEAST_TO_JOIN;

  constructor(chain: string, findings: Findings) {
    this.#chain = chain;
    this.#findings = findings;
  }

  add(link: Link): void {
    const current = this.#spans.at(-1);
    if (current?.end.seq === link.seq - 1) this.#join(current, { start: link, end: link });
    else {
      if (this.#spans.length >= this.#joinAt) this.#joinNeighbours();
      this.#spans.push({ start: link, end: link });
    }
  }

  /** For a record that is known to be linked to the last one, through others that were left out. */
  extend(link: Link): void {
    (this.#spans.at(-1) as Span).end = link;
  }

  /** The chain's spans, ascending and apart. */
  finish(): Span[] {
    this.#joinNeighbours();
    const sure = this.#spans.filter((span) => !isStray(span));
    const lowest = sure[0]?.start.seq ?? 0;
    const highest = sure.reduce((seq, { end }) => Math.max(seq, end.seq), sure.length > 0 ? 0 : Infinity);
    const spans: Span[] = [];
    for (const span of this.#spans.filter(({ start }) => start.seq >= lowest && start.seq <= highest)) {
      const { start, end } = span;
      const before = spans.at(-1);
      if (!before || start.seq > before.end.seq + 1) spans.push(span);
      else if (start.seq > before.end.seq) this.#join(before, span);
      else {
        if (!isStray(span) && !isStray(before)) {
          const through = Math.min(end.seq, before.end.seq);
          this.#findings.add(this.#chain, start.seq, "duplicate", DUPLICATE, through, markOf(start.hash));
        }
        if (end.seq > before.end.seq) before.end = end;
      }
    }
    return spans;
  }

  #joinNeighbours(): void {
    const joined: Span[] = [];
    for (const span of this.#spans.sort((a, b) => a.start.seq - b.start.seq)) {
      const before = joined.at(-1);
      if (before?.end.seq === span.start.seq - 1) this.#join(before, span);
      else joined.push(span);
    }
    this.#spans = joined;
    this.#joinAt = Math.max(LEAST_TO_JOIN, 2 * joined.length);
  }

  #join(earlier: Span, later: Span): void {
    const { seq, hash } = earlier.end;
    const { prev_hash } = later.start;
    earlier.end = later.end;
    if (!hash || prev_hash === undefined || hash === prev_hash) return;
    const what = "is not linked to the next record: one of the two was replaced";
    this.#findings.add(this.#chain, seq, "broken_link", what, seq, markOf(hash, prev_hash));
  }
}

export const DUPLICATE = "is there more than once, and not as a plain repeat";

/** The numbers before and between the spans. */
export function holesOf(spans: readonly Span[]): Range[] {
  const holes = spans.map(({ start }, index): Range => [(spans[index - 1]?.end.seq ?? 0) + 1, start.seq - 1]);
  return holes.filter(([first, last]) => first <= last);
}

/** A lone record whose seal fails may have any number. It can fill a hole, but does not make one. */
function isStray({ start, end }: Span): boolean {
  return start === end && !start.hash;
}

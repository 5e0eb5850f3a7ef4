import type { Findings } from "./findings.ts";

const MAX_MOVES_NAMED = 10;

/** A record's place in its chain. It has no hashes if its own seal fails: that is reported, and not its links too. */
export interface Link {
  seq: number;
  prev_hash?: string | null;
  hash?: string | null;
}

/** Records that came one after the other, and are numbered so. */
interface Stretch {
  start: Link;
  end: Link;
}

/**
 * Checks that a chain's records are all there, once, in order and linked. It keeps only the ends of each
 * unbroken stretch, so that a moved record is told from a missing one and is one problem.
 */
export class Links {
  readonly #chain: string;
  readonly #findings: Findings;
  readonly #stretches: Stretch[] = [];

  constructor(chain: string, findings: Findings) {
    this.#chain = chain;
    this.#findings = findings;
  }

  add(link: Link): void {
    const current = this.#stretches.at(-1);
    if (current?.end.seq !== link.seq - 1) this.#stretches.push({ start: link, end: link });
    else {
      this.#checkLink(current.end, link);
      current.end = link;
    }
  }

  /** For a record that is known to be linked to the last one, through others that were left out. */
  extend(link: Link): void {
    (this.#stretches.at(-1) as Stretch).end = link;
  }

  /** Gives the chain's two ends, if it has any record. */
  finish(): Stretch | undefined {
    const sure = this.#stretches.filter((stretch) => !isStray(stretch));
    this.#reportMoves(sure);
    const [first] = sure.toSorted(byStart);
    const highest = sure.reduce((seq, { end }) => Math.max(seq, end.seq), 0);
    const [earliest, ...later] = this.#stretches
      .filter(({ start }) => !first || (start.seq >= first.start.seq && start.seq <= highest))
      .sort(byStart);
    if (!earliest) return undefined;

    let reached = earliest.end;
    for (const stretch of later) {
      const { start, end } = stretch;
      if (start.seq > reached.seq + 1) {
        this.#findings.add(this.#chain, reached.seq + 1, "missing", "is missing", start.seq - 1);
      } else if (start.seq > reached.seq) this.#checkLink(reached, start);
      else if (!isStray(stretch)) {
        const through = Math.min(end.seq, reached.seq);
        this.#findings.add(this.#chain, start.seq, "duplicate", "is there more than once", through);
      }
      if (end.seq > reached.seq) reached = end;
    }
    return { start: earliest.start, end: reached };
  }

  #reportMoves(stretches: Stretch[]): void {
    let named = 0;
    for (const [index, { start }] of stretches.entries()) {
      const before = stretches[index - 1];
      // One that goes back into the stretch before it is a duplicate.
      if (!before || start.seq >= before.start.seq) continue;
      const what = `stands after record ${before.end.seq}: one of the two was moved`;
      this.#findings.add(this.#chain, start.seq, "out_of_order", what);
      if (++named === MAX_MOVES_NAMED) return;
    }
  }

  #checkLink(earlier: Link, later: Link): void {
    if (!earlier.hash || !later.hash || earlier.hash === later.prev_hash) return;
    const what = "is not linked to the next record: one of the two was replaced";
    this.#findings.add(this.#chain, earlier.seq, "broken_link", what);
  }
}

/** A lone record whose seal fails may have any number. It can fill a hole, but does not make one. */
function isStray({ start, end }: Stretch): boolean {
  return start === end && !start.hash;
}

function byStart(a: Stretch, b: Stretch): number {
  return a.start.seq - b.start.seq;
}

/** The first and the last of some whole numbers in a row. */
export type Range = [number, number];

export function bySeq(a: { seq: number }, b: { seq: number }): number {
  return a.seq - b.seq;
}

/** The index of the first item that passes, where all after it pass too. The length if none does. */
export function bisect<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A set of whole numbers, whose size does not depend on how long its ranges are. */
export class RangeSet {
  /** Ascending, and apart. */
  readonly ranges: Range[] = [];

  constructor(ranges: Iterable<Range>) {
    for (const [first, last] of [...ranges].sort((a, b) => a[0] - b[0])) {
      const before = this.ranges.at(-1);
      if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
      else if (first <= last) this.ranges.push([first, last]);
    }
  }

  has(first: number, last: number = first): boolean {
    const range = this.ranges[bisect(this.ranges, ([, end]) => end >= last)];
    return range !== undefined && range[0] <= first;
  }

  /** The parts of a range that are not in the set. */
  *outside([first, last]: Range): Generator<Range> {
    for (let index = bisect(this.ranges, ([, end]) => end >= first); first <= last; index++) {
      const [start, end] = this.ranges[index] ?? [last + 1, last];
      if (start > first) yield [first, Math.min(start - 1, last)];
      first = end + 1;
    }
  }
}

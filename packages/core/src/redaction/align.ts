/**
 * Pairs the indices of equal keys, in order on both sides, in linear time. Where the sides differ it skips
 * the key whose next match is farther away. The pairs are not always the most there could be.
 */
export function align(before: readonly string[], after: readonly string[]): [number, number][] {
  const inBefore = nextIndexOf(before);
  const inAfter = nextIndexOf(after);
  const pairs: [number, number][] = [];
  for (let left = 0, right = 0; left < before.length && right < after.length; ) {
    if (before[left] === after[right]) {
      pairs.push([left++, right++]);
      continue;
    }
    const leftDistance = inAfter(before[left] as string, right) - right;
    const rightDistance = inBefore(after[right] as string, left) - left;
    // Among repeated keys a match is always near, so an edit in place is told by what follows it.
    const isEdit = before[left + 1] === after[right + 1] && before[left + 2] === after[right + 2];
    if (isEdit || leftDistance >= rightDistance) left++;
    if (isEdit || rightDistance >= leftDistance) right++;
  }
  return pairs;
}

/** Gives the next index of a key. `from` must never decrease between calls. */
function nextIndexOf(keys: readonly string[]): (key: string, from: number) => number {
  const indices = new Map<string, number[]>();
  for (let index = keys.length - 1; index >= 0; index--) {
    const key = keys[index] as string;
    if (!indices.get(key)?.push(index)) indices.set(key, [index]);
  }
  return (key, from) => {
    const stack = indices.get(key) ?? [];
    while ((stack.at(-1) ?? Infinity) < from) stack.pop();
    return stack.at(-1) ?? Infinity;
  };
}

/** How many items two sequences share at their start, and then at their end. */
export function commonEnds(
  before: ArrayLike<unknown>,
  after: ArrayLike<unknown>,
): [start: number, end: number] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return [start, end];
}

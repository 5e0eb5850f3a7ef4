import { align, commonEnds } from "./align.ts";

type Pair<Value> = [before: Value, after: Value];

const WORD = /\S{1,64}\s?|\s/gu;
const MAX_CONTEXT = 32;
/** A shorter run is no longer than its marker. */
const MIN_OMITTED = 20;

/** Two texts with the runs that they share left out, but for a little context. `room` is the size to aim for. */
export function excerpts(before: string, after: string, room: number): Pair<string> {
  const context = Math.min(MAX_CONTEXT, Math.floor(room / 32));
  const result: Pair<string> = ["", ""];
  const read: Pair<number> = [0, 0];
  for (const { starts, length } of sharedRuns(before, after, room)) {
    const lead = starts[0] === 0 && starts[1] === 0 ? 0 : context;
    const isLast = starts[0] + length === before.length && starts[1] + length === after.length;
    const omitted = length - lead - (isLast ? 0 : context);
    if (omitted < MIN_OMITTED) continue;
    for (const side of [0, 1] as const) {
      result[side] +=
        `${(side ? after : before).slice(read[side], starts[side] + lead)}[UNCHANGED ${omitted}]`;
      read[side] = starts[side] + lead + omitted;
    }
  }
  return [
    (result[0] + before.slice(read[0])).toWellFormed(),
    (result[1] + after.slice(read[1])).toWellFormed(),
  ];
}

interface Run {
  starts: Pair<number>;
  length: number;
}

function sharedRuns(before: string, after: string, room: number): Run[] {
  const [start, end] = commonEnds(before, after);
  const runs: Run[] = [{ starts: [0, 0], length: start }];
  const add = (left: number, right: number, length: number): void => {
    const last = runs.at(-1) as Run;
    if (last.starts[0] + last.length === left && last.starts[1] + last.length === right)
      last.length += length;
    else runs.push({ starts: [left, right], length });
  };
  if (Math.max(before.length, after.length) - start - end > room / 2) {
    const wordsOf = (text: string): RegExpExecArray[] => [
      ...text.slice(start, text.length - end).matchAll(WORD),
    ];
    const [left, right] = [wordsOf(before), wordsOf(after)];
    for (const pair of align(left.map(String), right.map(String))) {
      const word = left[pair[0]] as RegExpExecArray;
      add(start + word.index, start + (right[pair[1]] as RegExpExecArray).index, word[0].length);
    }
  }
  add(before.length - end, after.length - end, end);
  return runs;
}

import type { Place } from "../stores/place.ts";

export const DAY_MS = 86_400_000;
export const HISTORY_DAYS = 90;

/** A store that was filled for the benchmark. */
export interface Site {
  store: "sqlite" | "postgres";
  place: Place;
  size: number;
  /** The time of its first record. */
  start: number;
}

export interface Figure {
  name: string;
  unit: string;
  /** One for each round. */
  values: number[];
  /** Held against the median. */
  target?: { atMost: number } | { atLeast: number };
}

export const TARGETS = {
  firstPageMs: { atMost: 50 },
  recordsPerSecond: { atLeast: 100_000 },
  megabytes: { atMost: 200 },
  writeGrowth: { atMost: 1.5 },
};

export async function inRounds<Result>(
  rounds: number,
  work: (round: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < rounds; round++) results.push(await work(round));
  return results;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

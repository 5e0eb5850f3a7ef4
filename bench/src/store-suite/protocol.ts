import type { Build } from "../builds.ts";
import type { Target } from "../report/figures.ts";
import type { Place } from "../stores/place.ts";

export const DAY_MS = 86_400_000;
export const HISTORY_DAYS = 90;

/** A store that was filled for the benchmark. */
export interface Site extends Build {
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
  target?: Target;
}

export const TARGETS = {
  firstPageMs: { atMost: 50 },
  textRate: { atLeast: 200_000 },
  portalMs: { atMost: 500 },
  checkpointMs: { atMost: 1000 },
  proofMs: { atMost: 2000 },
  verifyRate: { sqlite: { atLeast: 150_000 }, postgres: { atLeast: 100_000 } },
  fileRate: { atLeast: 100_000 },
  pruningRate: { atLeast: 50_000 },
  gateP99Ms: { atMost: 50 },
  migrationRate: { atLeast: 50_000 },
  transactionCost: { atMost: 1.2 },
  sealMs: { atMost: 1000 },
  megabytes: { atMost: 200 },
  writeGrowth: { atMost: 1.5 },
};

/** Has 0.1% of the records. */
export const SMALL_TENANT = "tenant-140";
/** A tenth of the store: what a replay and a forwarder are timed on. */
export const SAMPLE_SHARE = 0.1;

/** The time by which that share of the history had passed. */
export function timeAt({ start }: Site, share: number): number {
  return start + Math.floor(share * HISTORY_DAYS * DAY_MS);
}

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

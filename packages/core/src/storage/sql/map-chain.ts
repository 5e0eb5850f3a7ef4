import { setImmediate as nextTurn } from "node:timers/promises";
import { type Job, type JobName, type JobResult, startJob } from "../jobs.ts";
import type { Snapshot } from "./database.ts";
import { type ChainRequest, scanChain } from "./scan.ts";

/** A few milliseconds of work. */
const ROWS_PER_TURN = 100;

/** What a job makes of each page of a chain, in order. */
export async function* mapChain<Name extends JobName>(
  snapshot: Snapshot,
  request: ChainRequest,
  job: Job<Name>,
  signal: AbortSignal | undefined,
): AsyncGenerator<JobResult<Name>> {
  for await (const result of snapshot.mapChain?.(request, job) ?? mapHere(snapshot, request, job)) {
    signal?.throwIfAborted();
    yield result;
  }
}

async function* mapHere<Name extends JobName>(
  snapshot: Snapshot,
  request: ChainRequest,
  job: Job<Name>,
): AsyncGenerator<JobResult<Name>> {
  const run = startJob(job);
  for await (const rows of scanChain(snapshot, { ...request, limit: ROWS_PER_TURN })) {
    yield run(rows);
    await nextTurn();
  }
}

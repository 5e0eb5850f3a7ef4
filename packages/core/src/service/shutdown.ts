import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "../delivery/deadline.ts";
import type { Undelivered } from "../delivery/delivery.ts";
import type { Gate } from "../execution/gate.ts";
import type { Store } from "../stores/store.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Recorder } from "./recorder.ts";

/** Of the deadline, the share that requests and executions in flight get to end by themselves. */
const GRACE = 0.4;
const POLL_MS = 5;

export interface Running {
  recorder: Recorder;
  gate: Gate;
  checkpoints: Checkpoints;
  store: Store | undefined;
}

export async function shutDown(
  { recorder, gate, checkpoints, store }: Running,
  timeoutMs: number,
): Promise<Undelivered> {
  const start = performance.now();
  const timeLeft = (share: number = 1): number => start + timeoutMs * share - performance.now();
  checkpoints.stop();
  while (recorder.openRequests.size + gate.unfinished > 0 && timeLeft(GRACE) > 0) await sleep(POLL_MS);

  recorder.finish();
  const isStored = await withDeadline(recorder.delivery.flush(), timeLeft());
  if (isStored) await withDeadline(checkpoints.handOver(), timeLeft());
  const undelivered = recorder.stop(false);
  if (store) await withDeadline(store.close(), timeLeft());
  return undelivered;
}

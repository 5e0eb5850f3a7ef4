import { withDeadline } from "../base/clock.ts";
import type { Undelivered } from "../delivery/delivery.ts";
import type { Forwarder } from "../forward/forwarder.ts";
import type { Gate } from "../gate/gate.ts";
import type { OpenRequests } from "../http/open-requests.ts";
import type { Store } from "../ports/store.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { waitForInFlight } from "./in-flight.ts";
import type { Recorder } from "./recorder.ts";

/** With no deadline given, how long the store may go without progress. */
const DEFAULT_TIMEOUT_MS = 5000;
/** Of the deadline, the share that requests and executions in flight get to end by themselves. */
const GRACE = 0.4;
/** A forwarder's cursor is durable, so a receiver that is down is not waited for. */
const LAST_FORWARD_MS = 1000;

export interface Running {
  recorder: Recorder;
  requests: OpenRequests;
  gate: Gate;
  checkpoints: Checkpoints;
  forwarders: readonly Forwarder[];
  store: Store | undefined;
}

export async function shutDown(
  { recorder, requests, gate, checkpoints, forwarders, store }: Running,
  givenTimeoutMs: number | undefined,
): Promise<Undelivered> {
  const timeoutMs = givenTimeoutMs ?? DEFAULT_TIMEOUT_MS;
  let start = performance.now();
  const timeLeft = (): number => start + timeoutMs - performance.now();
  checkpoints.stop();
  await waitForInFlight({ requests, gate }, timeoutMs * GRACE);
  // What this leaves stays in the outbox, for another process.
  if (recorder.outbox) await withDeadline(recorder.outbox.seal(), timeLeft() * GRACE);

  recorder.finish();
  recorder.delivery.hurry();
  const flushed = recorder.flushDelivery({ retry: true, keepAlive: false });
  const oldestBatch = (): unknown => recorder.delivery.backlog.batches[0];
  let isFlushed = false;
  for (let hasTime = true; hasTime && !isFlushed; ) {
    const before = oldestBatch();
    isFlushed = await withDeadline(flushed, timeLeft());
    hasTime = givenTimeoutMs === undefined && oldestBatch() !== before;
    if (hasTime) start = performance.now();
  }
  if (isFlushed) {
    await withDeadline(checkpoints.handOver(), timeLeft());
    const caughtUp = Promise.allSettled(forwarders.map((forwarder) => forwarder.caughtUp()));
    await withDeadline(caughtUp, Math.min(timeLeft(), LAST_FORWARD_MS));
  }
  const undelivered = recorder.stop(false);
  await withDeadline(Promise.all(forwarders.map((forwarder) => forwarder.stop())), timeLeft());
  if (recorder.outbox) await withDeadline(recorder.outbox.close(), timeLeft());
  if (store) await withDeadline(store.close(), timeLeft());
  return undelivered;
}

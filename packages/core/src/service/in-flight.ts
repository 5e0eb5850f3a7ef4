// Imported, so that the wait ends in a test that fakes the global clock.
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { Gate } from "../gate/gate.ts";
import type { OpenRequests } from "../http/open-requests.ts";

const POLL_MS = 5;

/** Waits, for at most `timeoutMs`, until no request and no execution is open. Says whether that is so. */
export async function waitForInFlight(
  { requests, gate }: { requests: OpenRequests; gate: Gate },
  timeoutMs: number,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (requests.size + gate.unfinished > 0) {
    if (performance.now() >= deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

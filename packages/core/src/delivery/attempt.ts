import { AuditError, messageOf, writeFailed } from "../errors.ts";
import type { Batch, Committed } from "../stores/store.ts";
import type { Destination } from "./destination.ts";

const ATTEMPT_TIMEOUT_MS = 5000;

/** One try at a commit, which always ends: with the store's answer, or with the error to report. */
export async function attemptCommit(
  destination: Destination,
  batch: Batch,
  controller: AbortController,
): Promise<Committed | AuditError> {
  const { signal } = controller;
  const timer = setTimeout(() => {
    const message = `The audit store did not answer within ${ATTEMPT_TIMEOUT_MS / 1000} s.`;
    controller.abort(writeFailed(message, { reason: "timeout" }));
  }, ATTEMPT_TIMEOUT_MS);
  try {
    return await new Promise<Committed>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      destination.commit(batch, signal).then(resolve, reject);
    });
  } catch (cause) {
    return cause instanceof AuditError
      ? cause
      : writeFailed(`The audit store failed: ${messageOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

import type { Trail } from "@sealtrail/core/internal";
import type { IncompleteExecution, VerificationResult } from "../protocol.ts";

const MAX_LISTED = 100;

/** The newest executions with no outcome. An early refusal never ran, so it lacks none. */
export async function listIncomplete(
  trail: Trail,
  signal: AbortSignal,
): Promise<Pick<VerificationResult, "incomplete" | "incompleteCount">> {
  const admitted = (await trail.reader.incomplete()).filter(
    ({ anchor }) => anchor.anchor_kind !== "early_refusal",
  );
  const incomplete: IncompleteExecution[] = [];
  for (const { audit_ref, anchor } of admitted.slice(-MAX_LISTED).reverse()) {
    signal.throwIfAborted();
    const { records } = await trail.query({ audit_ref, kind: "execution", action: "audit.anchor" });
    const facts = { operation: anchor.operation_id, principal: anchor.principal_ref };
    incomplete.push(...records.map(({ chain, seq, time }) => ({ chain, seq, time, ...facts })));
  }
  return { incomplete, incompleteCount: admitted.length };
}

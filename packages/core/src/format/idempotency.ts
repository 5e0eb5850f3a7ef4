import { hash } from "node:crypto";
import type { Indexed } from "../record/draft.ts";

/** What stands for an event's idempotency key in a unique index. It outlasts an erasure, so the event cannot return. */
export function onceKeyOf({ envelope, content }: Indexed): string | undefined {
  if (content.idempotency_key === undefined) return undefined;
  return hash(
    "sha256",
    JSON.stringify([envelope.instance_id, envelope.tenant_id, content.idempotency_key]),
  ).slice(0, 32);
}

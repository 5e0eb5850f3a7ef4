import { AsyncLocalStorage } from "node:async_hooks";
import type { AuditStatus } from "../base/errors.ts";
import type { ActionWithDetails, AuditEvent, TargetInput } from "../event/event.ts";
import type { SourceAudit } from "../record/execution.ts";
import type { AuditService } from "../service/service.ts";
import type { SourceInput } from "./gate/headers.ts";

/** What a handler can add to its request's own record. */
export type RequestFields = (ActionWithDetails | { action?: undefined; details?: unknown }) & {
  target?: TargetInput;
};

/** What a handler has at `c.get("audit")`, `request.audit` or `req.audit`. */
export interface AuditContext {
  /** Adds an event, with this request's caller. Await it for durability, or ignore it. */
  log(event: AuditEvent): Promise<void>;
  /** Enriches the request's own record, until the response ends. Each field replaces its last value. */
  set(fields: RequestFields): void;
  getLogger(): AuditService;
  /** On a gateway: passes on the reference in a leaf's response, beside this hop's own. */
  setSource(leaf: SourceInput): void;
  /** `not_required` unless the request has met a gate. */
  readonly status: AuditStatus;
  /** The execution's reference, once a gate has its anchor. */
  readonly audit_ref: string | undefined;
  readonly source_audit: SourceAudit | undefined;
}

export const auditStorage: AsyncLocalStorage<AuditContext> = new AsyncLocalStorage();

/**
 * The context of the request that this code runs for. `undefined` outside a request, and without the
 * option `asyncContext: true`.
 *
 * @example
 * currentAudit()?.log({ action: "invoice.voided", target: { type: "invoice", id } });
 */
export function currentAudit(): AuditContext | undefined {
  return auditStorage.getStore();
}

import { AsyncLocalStorage } from "node:async_hooks";
import type { AuditStatus } from "../base/errors.ts";
import type { ActionWithDetails, AuditEvent, TargetInput } from "../event/event.ts";
import type { LogOptions } from "../event/log-options.ts";
import type { PrincipalInput } from "../event/principal.ts";
import type { SourceAudit } from "../record/execution.ts";
import type { Outcome } from "../record/record.ts";
import type { SourceInput } from "./gate/headers.ts";

/** What a handler can add to its request's own record. */
export type RequestFields = (ActionWithDetails | { action?: undefined; details?: unknown }) & {
  /** Replaces what the status implies, in the gate's observation too. */
  outcome?: Outcome;
  target?: TargetInput;
  /** Up to 32 more. */
  targets?: readonly TargetInput[];
};

export interface HandlerContext<Service> {
  /** Adds an event, with this request's caller. Await it for durability, or ignore it. With `tx`, await it. */
  log(event: AuditEvent, options?: LogOptions): Promise<void>;
  /** Enriches the request's own record, until that is written. Each field replaces its last value. */
  set(fields: RequestFields): void;
  /** Names the caller, as at a sign-in. It adds to one who was known when the handler began, and does not replace them. */
  identify(principal: PrincipalInput | null | undefined): void;
  getLogger(): Service;
  /** On a gateway: passes on the reference in a leaf's response, beside this hop's own. */
  setSource(leaf: SourceInput): void;
  /** `not_required` unless the request has met a gate. */
  readonly status: AuditStatus;
  /** The execution's reference, once a gate has its anchor. */
  readonly audit_ref: string | undefined;
  readonly source_audit: SourceAudit | undefined;
}

export const auditStorage: AsyncLocalStorage<HandlerContext<unknown>> = new AsyncLocalStorage();

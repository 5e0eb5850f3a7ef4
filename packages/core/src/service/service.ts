import type { Undelivered } from "../delivery/delivery.ts";
import type { ServiceEvent } from "../event/event.ts";
import type { LogOptions } from "../event/log-options.ts";
import type { Executions } from "../gate/owner.ts";
import type { DispatchContext, ExecuteInput, ExecuteResult } from "../record/execution.ts";
import type { Page, Query } from "../trail/query.ts";
import type { EvidenceMethods } from "./evidence.ts";
import type { ForwardingMethods } from "./forwarding.ts";
import type { Health } from "./monitor.ts";
import type { RetentionMethods } from "./retention.ts";
import type { TenantMethods } from "./tenant.ts";

/** Methods that read need a store. On a write-only sink they reject with `SERVICE_NOT_AVAILABLE`. */
export interface AuditService extends EvidenceMethods, RetentionMethods, ForwardingMethods, TenantMethods {
  /**
   * Records an event. Await it to know that it is durable, or ignore it: it never rejects unseen. With `tx`, await
   * it inside the transaction: the event is then in the trail if, and only if, that commits.
   */
  log(event: ServiceEvent, options?: LogOptions): Promise<void>;
  /** The service is its own logger. */
  getLogger(): AuditService;
  /** Newest first. It sees every earlier write of this service. */
  query(query?: Query): Promise<Page>;

  /**
   * Runs `dispatch` once, and only after its anchor is durable. Resolves only if it ran; a refusal is an
   * `AuditError` with `reason`, `audit_status` and `audit_ref`.
   */
  execute<Result>(
    input: ExecuteInput,
    dispatch: (context: DispatchContext) => Result | Promise<Result>,
  ): Promise<ExecuteResult<Result>>;
  readonly executions: Executions;

  health(): Health;
  /**
   * Resolves when every earlier record, and every event committed in a transaction, is stored. Rejects if any was dropped or refused since the last
   * call, or if the store makes no progress for 8 s.
   */
  flush(): Promise<void>;
  /** Stores what waits, and says what it could not: within `timeoutMs`, or else after 5 s without progress. */
  close(options?: { timeoutMs?: number }): Promise<Undelivered>;
}

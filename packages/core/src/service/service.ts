import type { Undelivered } from "../delivery/delivery.ts";
import type { ServiceEvent } from "../event/event.ts";
import type { DispatchContext, ExecuteInput, ExecuteResult } from "../execution/contract.ts";
import type { Executions } from "../execution/owner.ts";
import type { Forwarder } from "../forward/forwarder.ts";
import type { ForwardOptions } from "../forward/options.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Checkpoint } from "../seal/checkpoint.ts";
import type { Erasure } from "../trail/erasure.ts";
import type { Page, Query } from "../trail/query.ts";
import type { Pruning } from "../trail/retention.ts";
import type { Subject, SubjectExport } from "../trail/subject.ts";
import type { Verification } from "../verification/report.ts";
import type { VerifyOptions } from "../verification/verifier.ts";
import type { Health } from "./monitor.ts";

/** Methods that read need a store. On a write-only sink they reject with `SERVICE_NOT_AVAILABLE`. */
export interface AuditService {
  /** Records an event. Await it to know that it is durable, or ignore it: it never rejects unseen. */
  log(event: ServiceEvent): Promise<void>;
  /** The service is its own logger. */
  getLogger(): AuditService;
  /** Newest first. It sees every earlier write of this service. */
  query(query?: Query): Promise<Page>;

  /**
   * Without records it streams the whole store. Given some, it checks each on its own; given a checkpoint
   * too, it takes them for a whole export.
   */
  verifyChainIntegrity(records?: readonly AuditRecord[], options?: VerifyOptions): Promise<Verification>;
  /** Signs where every chain ends now. Keep it outside the store. */
  checkpoint(): Promise<Checkpoint>;
  /** The Ed25519 key, as PEM, that verifies this service's checkpoints. */
  publicKey(): string;

  exportGDPRData(subject: Subject, signal?: AbortSignal): Promise<SubjectExport>;
  eraseGDPRData(subject: Subject, signal?: AbortSignal): Promise<Erasure>;
  /** Verifies this instance's trail, then prunes what is older than `retention.maxAgeDays`. */
  applyRetentionPolicy(signal?: AbortSignal): Promise<Pruning>;

  /**
   * Runs `dispatch` once, and only after its anchor is durable. Resolves only if it ran; a refusal is an
   * `AuditError` with `reason`, `audit_status` and `audit_ref`.
   */
  execute<Result>(
    input: ExecuteInput,
    dispatch: (context: DispatchContext) => Result | Promise<Result>,
  ): Promise<ExecuteResult<Result>>;
  readonly executions: Executions;

  /** Follows the store and posts its records, at least once, until it is stopped or the service closes. */
  forward(options: ForwardOptions): Forwarder;

  health(): Health;
  /** Resolves when every earlier record is stored. Rejects if the store makes no progress for 8 s. */
  flush(): Promise<void>;
  /** Stores what is queued and in flight, and says within `timeoutMs` (5,000) what it could not. */
  close(options?: { timeoutMs?: number }): Promise<Undelivered>;
}

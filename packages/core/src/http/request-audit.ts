import type { AuditStatus } from "../base/errors.ts";
import type { AuditEvent } from "../event/event.ts";
import type { SourceAudit } from "../record/execution.ts";
import type { AuditService } from "../service/service.ts";
import { type AuditContext, auditStorage, type RequestFields } from "./context.ts";
import type { GatedRequest } from "./gate/gated-request.ts";
import type { SourceInput } from "./gate/headers.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { enrich } from "./request-record.ts";

/** A handler's context, with what the adapter reports through. Logging or serialising it shows nothing. */
export class RequestAudit<Context> implements AuditContext {
  readonly #lifecycle: Lifecycle<Context>;
  /** The audit of another service that was mounted before this one. */
  readonly #outer: RequestAudit<Context> | undefined;

  constructor(lifecycle: Lifecycle<Context>, outer?: RequestAudit<Context>) {
    this.#lifecycle = lifecycle;
    this.#outer = outer;
  }

  static lifecycleOf<Context>(audit: RequestAudit<Context>): Lifecycle<Context> {
    return audit.#lifecycle;
  }

  get status(): AuditStatus {
    return this.gated?.status ?? "not_required";
  }

  get audit_ref(): string | undefined {
    return this.gated?.audit_ref;
  }

  get source_audit(): SourceAudit | undefined {
    return this.gated?.source;
  }

  log(event: AuditEvent): Promise<void> {
    return this.#lifecycle.log(event);
  }

  set(fields: RequestFields): void {
    const lifecycle = this.#lifecycle;
    if (lifecycle.ending) return;
    lifecycle.enrichment ??= {};
    enrich(lifecycle.enrichment, fields, lifecycle.setup.recorder);
  }

  getLogger(): AuditService {
    return this.#lifecycle.setup.service;
  }

  setSource(leaf: SourceInput): void {
    if (this.gated) this.gated.setSource(leaf);
    else
      this.#lifecycle.setup.recorder.warn("audit.setSource() does nothing on a route without auditGate().");
  }

  /** False for a request that was excluded or passed over, which should cost next to nothing. */
  get isWatched(): boolean {
    return this.#lifecycle.isWatched;
  }

  /** Present once the request has met a gate. */
  get gated(): GatedRequest | undefined {
    return this.#lifecycle.gated;
  }

  /** Call this before app code that may clear the user or change the body. */
  remember(): void {
    this.#lifecycle.remember();
    this.#outer?.remember();
  }

  /** The framework has dispatched the same request anew, as a method override does. */
  continueIn(context: Context): void {
    this.remember();
    this.#lifecycle.context = context;
    this.#outer?.continueIn(context);
  }

  /** Reports what the app threw. Only its class and code are kept. */
  fail(thrown: unknown): void {
    this.#lifecycle.fail(thrown);
    this.#outer?.fail(thrown);
  }

  /** Runs the app's code where `currentAudit()` finds this request, if `asyncContext` is on. */
  run<Result>(work: () => Result): Result {
    return this.#lifecycle.setup.recorder.settings.asyncContext ? auditStorage.run(this, work) : work();
  }

  /** This audit or an outer one, if it writes to `service`. */
  find(service: AuditService): RequestAudit<Context> | undefined {
    return this.getLogger() === service ? this : this.#outer?.find(service);
  }
}

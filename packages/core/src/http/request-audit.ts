import type { AuditStatus } from "../base/errors.ts";
import type { AuditEvent } from "../event/event.ts";
import type { LogOptions } from "../event/log-options.ts";
import type { PrincipalInput } from "../event/principal.ts";
import type { SourceAudit } from "../record/execution.ts";
import type { Json } from "../record/record.ts";
import type { AppCall, CallKind } from "./app-call.ts";
import type { GatedRequest } from "./gate/gated-request.ts";
import type { SourceInput } from "./gate/headers.ts";
import { auditStorage, type HandlerContext, type RequestFields } from "./handler-context.ts";
import type { Lifecycle } from "./lifecycle.ts";
import type { Setup } from "./setup.ts";

/** A handler's context, with what the adapter reports through. Logging or serialising it shows nothing. */
export class RequestAudit<Context, Service> implements HandlerContext<Service> {
  readonly #service: Service;
  readonly #setup: Setup<Context>;
  readonly #request: Lifecycle<Context>;
  /** The audit of another service that was mounted before this one. It gets the same reports. */
  readonly #outer: RequestAudit<Context, Service> | undefined;

  constructor(service: Service, request: Lifecycle<Context>, outer?: RequestAudit<Context, Service>) {
    this.#service = service;
    this.#setup = request.setup;
    this.#request = request;
    this.#outer = outer;
  }

  static lifecycleOf<Context>(audit: RequestAudit<Context, unknown>): Lifecycle<Context> {
    return audit.#request;
  }

  // For handlers

  get status(): AuditStatus {
    return this.gated?.status ?? "not_required";
  }

  get audit_ref(): string | undefined {
    return this.gated?.audit_ref;
  }

  get source_audit(): SourceAudit | undefined {
    return this.gated?.source;
  }

  log(event: AuditEvent, options?: LogOptions): Promise<void> {
    const stored = this.#setup.events.log(event, this.#request.childOrigin(), options);
    this.#request.exchange.waitUntil?.(stored.catch(() => {}));
    return stored;
  }

  set(fields: RequestFields): void {
    this.#request.enrichment ??= {};
    this.#setup.setFields(this.#request.enrichment, fields);
  }

  identify(principal: PrincipalInput | null | undefined): void {
    this.#request.caller.identify(principal);
    this.#outer?.identify(principal);
  }

  getLogger(): Service {
    return this.#service;
  }

  setSource(leaf: SourceInput): void {
    if (this.gated) this.gated.setSource(leaf);
    else this.#setup.warn("audit.setSource() does nothing on a route without auditGate().");
  }

  // For adapters

  /** False for a request that was excluded or not sampled. */
  get isWatched(): boolean {
    return this.#request.isOpen;
  }

  get isInterrupted(): boolean {
    return this.#request.isInterrupted;
  }

  /** Present once the request has met a gate. */
  get gated(): GatedRequest | undefined {
    return this.#request.gated;
  }

  /** Runs the app's code where `currentAudit()` finds this request, if `asyncContext` is on. */
  run<Result>(work: () => Result): Result {
    return this.#setup.options.asyncContext ? auditStorage.run(this, work) : work();
  }

  /** A middleware or the route's handler is about to run. Report its end on the result. */
  started(kind: CallKind): AppCall {
    const call = this.#request.started(kind);
    call.outer = this.#outer?.started(kind);
    return call;
  }

  /** In place of `started`, where the end cannot be followed: app code may now change the user or the body. */
  remember(isHandler: boolean = false): void {
    this.#request.remember(isHandler);
    this.#outer?.remember(isHandler);
  }

  /** The router has the request until the next `started`, and may load what a path parameter names. */
  routing(): void {
    const { caller, context } = this.#request;
    if (context !== undefined) caller.routingStarted(context);
    this.#outer?.routing();
  }

  /** The framework has dispatched the same request anew, as a method override does. */
  continueIn(context: Context): void {
    this.#request.remember(false);
    this.#request.context = context;
    this.#outer?.continueIn(context);
  }

  /** Reports what the app threw. Only its class and code are kept. */
  fail(thrown: unknown): void {
    this.#request.fail(thrown);
    this.#outer?.fail(thrown);
  }

  /** Other code, such as a timeout, is answering while a middleware or the handler still has the request. */
  interrupted(): void {
    this.#request.isInterrupted = true;
    this.#outer?.interrupted();
  }

  /** The app has answered. Needed only where the framework may not write to a client that has left. */
  answered(): void {
    this.#request.answered();
    this.#outer?.answered();
  }

  /** In place of `answered`, where the framework shows the body before a later step, such as compression. */
  sending(body: unknown): void {
    this.gated?.answering();
    if (this.gated) this.gated.hasWholeBody = typeof body === "string" || body instanceof Uint8Array;
    else this.answered();
  }

  /** Records that this request's caller has read a tenant's trail. Never rejects. */
  logRead(tenant_id: string, details: Json): void {
    const origin = { ...this.#request.childOrigin(), tenant_id };
    const stored = this.#setup.events.logReserved("audit.read", details, origin);
    this.#request.exchange.waitUntil?.(stored.catch(() => {}));
  }

  /** A text that is equal for the same principal and `via`. `undefined` for nobody. */
  callerId(): string | undefined {
    const { caller, context } = this.#request;
    if (context !== undefined) caller.complete(context);
    const { principal_id, via } = caller.facts;
    return principal_id && JSON.stringify([principal_id, via?.id]);
  }

  /** Whether this audit or an outer one writes to `service`. */
  writesTo(service: Service): boolean {
    return this.#service === service || this.#outer?.writesTo(service) === true;
  }
}

import type { AuditEvent, EventOrigin } from "../event/event.ts";
import { outcomeOf } from "../policy/outcome.ts";
import { askSampler, isDrawn } from "../policy/sampling.ts";
import { type Moment, type Stamp, stampAt, takeMoment } from "../record/id.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { Caller } from "./caller.ts";
import type { EndedRequest } from "./ended-requests.ts";
import type { Ending, Exchange, Watcher } from "./exchange/exchange.ts";
import type { Route } from "./framework.ts";
import type { GatedRequest } from "./gate/gated-request.ts";
import type { OpenRequest } from "./open-requests.ts";
import { RequestBody } from "./request-body.ts";
import { draftRequest, type Enrichment, type RequestFacts } from "./request-record.ts";
import type { Setup } from "./setup.ts";

const NO_ROUTE: Route = { template: undefined, params: undefined };

/** One request, from its arrival to its one record. It decides when the request has ended and what that means. */
export class Lifecycle<Context> implements OpenRequest, EndedRequest, Watcher {
  readonly setup: Setup<Context>;
  readonly exchange: Exchange;
  readonly caller: Caller<Context>;
  /** Absent until the request reaches the framework, which a malformed one never does. */
  context: Context | undefined;
  enrichment: Enrichment | undefined;
  /** The first error that the app raised. */
  error: EventOrigin["error"];
  ending: Ending | undefined;
  gated: GatedRequest | undefined;
  slot: number = -1;
  readonly #path: string;
  readonly #arrivedAt: number = performance.now();
  #state: "passed" | "watched" | "stored" | "dropped" = "passed";
  #moment: Moment | undefined;
  #stamp: Stamp | undefined;
  #body: RequestBody | undefined;
  #endedAt: number = 0;
  #isParent: boolean = false;
  #ownTime: number = 0;
  #onStored: ((stored: Promise<void> | undefined) => void) | undefined;

  constructor(setup: Setup<Context>, exchange: Exchange, path: string, context: Context | undefined) {
    this.setup = setup;
    this.exchange = exchange;
    this.caller = new Caller(setup, exchange);
    this.context = context;
    this.#path = path;
  }

  get isWatched(): boolean {
    return this.#state === "watched";
  }

  get stamp(): Stamp {
    this.#moment ??= takeMoment(Date.now() - Math.floor(performance.now() - this.#arrivedAt));
    this.#stamp ??= stampAt(this.#moment);
    return this.#stamp;
  }

  get route(): Route {
    return this.context === undefined ? NO_ROUTE : this.setup.framework.route(this.context);
  }

  /** From now on the request is to be recorded. The gate calls this late, for one that was passed over. */
  watch(isLate: boolean): void {
    if (this.#state === "dropped") this.#storeAfterAll();
    if (this.#state !== "passed") return;
    const { exchange, setup } = this;
    const { openRequests, settings, redactor, instruments } = setup.recorder;
    this.#state = "watched";
    if (!isLate) this.#moment = takeMoment();
    if (settings.recordRequestBody) this.#body = new RequestBody(exchange, redactor);
    openRequests.add(this);
    exchange.watch(this);
    if (exchange.waitUntil) this.#stayAwake();
    if (!isLate && instruments.isActive) this.#ownTime = performance.now() - this.#arrivedAt;
  }

  remember(): void {
    if (this.context === undefined) return;
    this.caller.remember(this.context);
    this.#body?.take(this.setup.framework.body(this.context));
  }

  fail(thrown: unknown): void {
    this.error ??= errorFacts(thrown, this.setup.recorder.redactor);
  }

  #origin(): EventOrigin {
    const origin = this.caller.origin(this.context, this.stamp.id);
    origin.audit_ref = this.gated?.audit_ref;
    return origin;
  }

  log(event: AuditEvent): Promise<void> {
    this.caller.refresh(this.context);
    const origin = this.#origin();
    this.#isParent = this.#state === "watched" || this.#state === "stored";
    if (this.#isParent) origin.parent_id = this.stamp.id;
    const stored = this.setup.recorder.log(event, origin);
    this.exchange.waitUntil?.(stored.catch(() => {}));
    return stored;
  }

  end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    try {
      this.#endedAt = performance.now();
      this.caller.refresh(this.context);
      this.gated?.ended(ending);
      // The record waits for its audit_ref, or for a body that the app has read.
      const body = this.context && this.#body?.take(this.setup.framework.body(this.context));
      if (body || this.gated?.pending) Promise.resolve(body).then(() => this.conclude());
      // A sampler is the app's code, so it must not run in another request's async context.
      else if (typeof this.setup.recorder.settings.samplingRate === "function") this.conclude();
      else this.setup.recorder.endedRequests.add(this);
      if (this.setup.recorder.instruments.isActive) this.#ownTime += performance.now() - this.#endedAt;
    } catch (error) {
      this.#giveUp(error);
    }
  }

  abandon(): void {
    this.end(this.exchange.cutOff());
    this.#record();
  }

  conclude(): void {
    // Asked again now: a request whose client has left can still reach a gate.
    const admission = this.gated?.pending;
    if (admission) admission.then(() => this.#record());
    else this.#record();
  }

  #gather(ending: Ending): RequestFacts {
    return {
      stamp: this.stamp,
      exchange: this.exchange,
      path: this.#path,
      route: this.route,
      origin: this.#origin(),
      ending,
      duration_ms: Math.round((this.#endedAt - this.#arrivedAt) * 1000) / 1000,
      sampling_rate: undefined,
      enrichment: this.enrichment,
    };
  }

  #record(): void {
    if (this.#state !== "watched" || !this.ending) return;
    const { recorder } = this.setup;
    const startedAt = recorder.instruments.isActive ? performance.now() : undefined;
    try {
      const facts = this.#gather(this.ending);
      const rate = this.#samplingRate(facts);
      if (typeof recorder.settings.samplingRate === "function" && !isDrawn(rate)) {
        recorder.instruments.requestUnsampled();
        this.#leave("dropped", undefined);
        return;
      }
      const { origin, ending } = facts;
      origin.error = this.error ?? origin.error;
      facts.sampling_rate = rate < 1 ? rate : undefined;
      this.#leave("stored", recorder.store(draftRequest(facts, this.#body?.copy, recorder)));
      recorder.instruments.requestRecorded(outcomeOf(ending.status, ending.isComplete));
    } catch (error) {
      this.#giveUp(error);
    } finally {
      if (startedAt) recorder.instruments.middlewareTook(this.#ownTime + performance.now() - startedAt);
    }
  }

  #samplingRate({ exchange, path, route, origin, ending, duration_ms }: RequestFacts): number {
    const { settings, warn } = this.setup.recorder;
    if (this.gated) return 1;
    if (typeof settings.samplingRate === "number") return settings.samplingRate;
    // An event already names this record as its parent.
    if (this.#isParent) return 1;
    const { status, isComplete } = ending;
    const {
      actor: { principal_id },
      tenant_id,
    } = origin;
    const outcome = outcomeOf(status, isComplete);
    const request = { method: exchange.method, path, route: route.template, status, outcome, duration_ms };
    return askSampler(settings.samplingRate, { ...request, principal_id, tenant_id }, warn);
  }

  /** The client left, the sampler passed the request over, and then it reached a gate. */
  #storeAfterAll(): void {
    this.#state = "watched";
    const ending = this.ending as Ending;
    this.ending = undefined;
    queueMicrotask(() => this.end(ending));
  }

  #stayAwake(): void {
    const stored = new Promise<void>((resolve) => {
      this.#onStored = resolve;
    });
    this.exchange.waitUntil?.(stored.catch(() => {}));
  }

  #leave(state: "stored" | "dropped", stored: Promise<void> | undefined): void {
    this.#state = state;
    this.setup.recorder.openRequests.delete(this);
    this.#onStored?.(stored);
  }

  /** This runs in the server's own event handlers, where an exception would end the process. */
  #giveUp(error: unknown): void {
    const { warn, redactor } = this.setup.recorder;
    warn(`A request could not be recorded, because its adapter threw (${errorFacts(error, redactor).type}).`);
    this.#leave("stored", undefined);
  }
}

import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import * as z from "zod";
import { invalidInput } from "../base/errors.ts";
import { functionSchema, hasMethod, parseInput } from "../base/input.ts";
import { createClientFinder } from "../policy/client-address.ts";
import { isDrawn } from "../policy/sampling.ts";
import { createExclusion, pathOf } from "../policy/scope.ts";
import { createAuditService, partsOf } from "../service/create.ts";
import type { AuditService } from "../service/service.ts";
import type { Exchange } from "./exchange/exchange.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import type { AdapterOptions, Framework, IdReader } from "./framework.ts";
import { Lifecycle } from "./lifecycle.ts";
import { RequestAudit } from "./request-audit.ts";
import type { Setup } from "./setup.ts";

const adapterSchema = z.looseObject({
  service: z.custom<AuditService>().optional(),
  principal: functionSchema<IdReader<unknown>>().optional(),
  tenant: functionSchema<IdReader<unknown>>().optional(),
});

/** What an adapter's middleware has beside being one. */
export interface AuditHandle {
  readonly service: AuditService;
  /** Also records the requests that this Node server refuses before the framework's middleware runs. */
  watch(server: EventEmitter): void;
}

/** The core's side of one mounted adapter. Bad options throw. */
export class Auditor<Context> implements AuditHandle {
  readonly service: AuditService;
  /** Whether the service was created here, and not given. */
  readonly ownsService: boolean;
  readonly #setup: Setup<Context>;
  readonly #isExcluded: (path: string) => boolean;
  /** Where a Node request keeps the audit that `watch` began for it. */
  readonly #early: symbol = Symbol("sealtrail");
  readonly #servers: WeakSet<EventEmitter> = new WeakSet();

  constructor(framework: Framework<Context>, options: AdapterOptions<Context> = {}) {
    if (hasMethod(options, "getLogger"))
      throw invalidInput("Invalid options. Pass a service as { service }.");
    const { service, principal, tenant, ...rest } = parseInput("options", adapterSchema, options);
    const misplaced = Object.keys(rest).find((name) => rest[name] !== undefined);
    if (service !== undefined && misplaced !== undefined)
      throw invalidInput(`Invalid options. ${misplaced}: with a service, give it to createAuditService().`);
    this.ownsService = service === undefined;
    this.service = service === undefined ? createAuditService(rest) : service;
    const { recorder, gate } = partsOf(this.service);
    const { routePrefix, excludePaths, trustProxy } = recorder.settings;
    this.#isExcluded = createExclusion(routePrefix, excludePaths);
    this.#setup = {
      service: this.service,
      recorder,
      gate,
      framework,
      principal: principal ?? framework.principal,
      tenant: tenant ?? framework.tenant,
      findClient: trustProxy && createClientFinder(trustProxy),
    };
  }

  get usesAsyncContext(): boolean {
    return this.#setup.recorder.settings.asyncContext;
  }

  /** Whether `audit`, left on the request by an earlier middleware, already writes to this service. */
  covers(audit: unknown): boolean {
    return audit instanceof RequestAudit && audit.find(this.service) !== undefined;
  }

  /** `outer` is whatever the request already has as its audit context. */
  begin(context: Context | undefined, exchange: Exchange, outer?: unknown): RequestAudit<Context> {
    const { settings, instruments } = this.#setup.recorder;
    const { samplingRate } = settings;
    const path = pathOf(exchange.url);
    const lifecycle = new Lifecycle(this.#setup, exchange, path, context);
    if (this.#isExcluded(path)) instruments.requestExcluded();
    else if (typeof samplingRate === "function" || isDrawn(samplingRate)) lifecycle.watch(false);
    else instruments.requestUnsampled();
    return new RequestAudit(lifecycle, outer instanceof RequestAudit ? outer : undefined);
  }

  /** `begin`, for a framework that runs on Node's own request and response. */
  beginNode(
    context: Context | undefined,
    request: IncomingMessage,
    response: ServerResponse,
    outer?: unknown,
  ): RequestAudit<Context> {
    const early = (request as unknown as Record<symbol, RequestAudit<Context> | undefined>)[this.#early];
    if (early && RequestAudit.lifecycleOf(early).context === undefined) {
      RequestAudit.lifecycleOf(early).context = context;
      return early;
    }
    const audit = this.begin(context, new NodeExchange(request, response), outer);
    if (this.usesAsyncContext) {
      // A body's events come from the connection, which belongs to no request.
      const { emit } = request as EventEmitter;
      // Named first, because V8 puts a function that is assigned to a property in the old generation.
      const emitInContext: typeof emit = (...event) => audit.run(() => emit.apply(request, event));
      request.emit = emitInContext;
    }
    return audit;
  }

  readonly watch = (server: EventEmitter): void => {
    if (this.#servers.has(server)) return;
    this.#servers.add(server);
    server.prependListener("request", (request, response) => {
      request[this.#early] = this.beginNode(undefined, request, response);
    });
  };
}

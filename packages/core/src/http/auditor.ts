import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createClientFinder } from "../policy/client-address.ts";
import { isDrawn } from "../policy/sampling.ts";
import { createExclusion, pathOf } from "../policy/scope.ts";
import type { Exchange } from "./exchange/exchange.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { Lifecycle } from "./lifecycle.ts";
import { MissingPrincipalWarning } from "./missing-principal.ts";
import { RequestAudit } from "./request-audit.ts";
import { createSetFields } from "./request-record.ts";
import type { AuditorSettings, Setup } from "./setup.ts";
import type { ServerKind } from "./unclaimed-servers.ts";
import { isFollowedUpgrade, takeUpgrade, Upgrades } from "./upgrades.ts";

/** Receives the requests of one mounted adapter. `service` is only handed on to handlers. */
export class RequestAuditor<Context, Service> {
  readonly service: Service;
  readonly recordsBodies: boolean;
  /** Takes each whole template that the app declares, so that its secret segments are masked anywhere. */
  readonly learnRoute: (template: string) => void;
  readonly #setup: Setup<Context>;
  readonly #isExcluded: (path: string) => boolean;
  /** Where a Node request keeps the audit that `watch` began for it. */
  readonly #early: symbol = Symbol("sealtrail");
  readonly #servers: WeakSet<EventEmitter> = new WeakSet();
  readonly #upgrades: Upgrades = new Upgrades({
    service: () => this.service,
    begun: () => this.#begun,
    begin: (request, exchange) => {
      const audit = this.begin(undefined, exchange);
      Reflect.set(request, this.#early, audit);
      return RequestAudit.lifecycleOf(audit);
    },
  });
  #begun: number = 0;
  #lastServer: EventEmitter | undefined;

  constructor(service: Service, settings: AuditorSettings<Context>) {
    const { framework, principal, options, redactor, warn } = settings;
    this.service = service;
    this.recordsBodies = options.recordRequestBody;
    this.learnRoute = (template) => redactor.learnRoute(template);
    this.#isExcluded = createExclusion(options.routePrefix, options.excludePaths);
    this.#setup = {
      ...settings,
      findClient: options.trustProxy && createClientFinder(options.trustProxy),
      missingPrincipal: principal ? undefined : new MissingPrincipalWarning(warn, framework.example),
      setFields: createSetFields(redactor, warn),
    };
  }

  /** Whether `audit`, left on the request by an earlier middleware, already writes to this service. */
  covers(audit: unknown): boolean {
    return audit instanceof RequestAudit && audit.writesTo(this.service);
  }

  /** `outer` is whatever the request already has as its audit context. */
  begin(context: Context | undefined, exchange: Exchange, outer?: unknown): RequestAudit<Context, Service> {
    const { options, instruments } = this.#setup;
    const { samplingRate } = options;
    this.#begun++;
    const path = pathOf(exchange.url);
    const request = new Lifecycle(this.#setup, exchange, path, context);
    if (this.#isExcluded(path)) instruments.requestExcluded();
    else if (typeof samplingRate === "function" || isDrawn(samplingRate)) request.open(false);
    else instruments.requestUnsampled();
    return new RequestAudit(this.service, request, outer instanceof RequestAudit ? outer : undefined);
  }

  /** Whether the request is an upgrade that `beginNode` can follow without a response. */
  followsUpgrade(request: IncomingMessage): boolean {
    return isFollowedUpgrade(request);
  }

  /** `begin`, for a framework that runs on Node's own request and response. */
  beginNode(
    context: Context | undefined,
    request: IncomingMessage,
    response: ServerResponse,
    outer?: unknown,
  ): RequestAudit<Context, Service> {
    const upgrade = takeUpgrade(request, response, this.service);
    const early = (request as unknown as Record<symbol, RequestAudit<Context, Service> | undefined>)[
      this.#early
    ];
    if (early && RequestAudit.lifecycleOf(early).context === undefined) {
      RequestAudit.lifecycleOf(early).context = context;
      return early;
    }
    const server = (request.socket as { server?: EventEmitter } | undefined)?.server;
    if (server !== this.#lastServer && server) {
      this.#lastServer = server;
      this.#upgrades.watch(server);
    }
    const audit = this.begin(context, upgrade ?? new NodeExchange(request, response), outer);
    if (this.#setup.options.asyncContext) {
      // A body's events come from the connection, which belongs to no request.
      const { emit } = request as EventEmitter;
      // Named first, because V8 puts a function that is assigned to a property in the old generation.
      const emitInContext: typeof emit = (...event) => audit.run(() => emit.apply(request, event));
      request.emit = emitInContext;
    }
    return audit;
  }

  /** Also records the upgrades that a library such as `ws` takes from this Node server. */
  watchUpgrades(server: EventEmitter): void {
    this.#upgrades.stopExpecting();
    this.#upgrades.watch(server);
  }

  /** Does so from the start on servers of these kinds, which show their app only with a request. */
  expectServers(...kinds: ServerKind[]): void {
    this.#upgrades.expect(kinds);
  }

  /** Also records those, and the requests that this Node server refuses before the framework's middleware runs. */
  readonly watch = (server: EventEmitter): void => {
    if (this.#servers.has(server)) return;
    this.#servers.add(server);
    this.watchUpgrades(server);
    server.prependListener("request", (request, response) => {
      request[this.#early] = this.beginNode(undefined, request, response);
    });
  };
}

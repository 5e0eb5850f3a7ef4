import {
  ConfigurableModuleBuilder,
  Inject,
  Module,
  type NestModule,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from "@nestjs/common";
import { HttpAdapterHost } from "@nestjs/core";
import { type AdapterOptions, Auditor } from "@sealtrail/core/adapter";
import { hookNest } from "./internals.ts";
import { enter, framework, hooks, type NestRequest } from "./requests.ts";

export type AuditModuleOptions = AdapterOptions<NestRequest>;

/** The token that injects the `AuditService`. */
export const AUDIT_SERVICE = Symbol("sealtrail.service");

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN } = new ConfigurableModuleBuilder<AuditModuleOptions>()
  .setClassMethodName("forRoot")
  .setExtras({}, (definition) => ({ ...definition, global: true }))
  .build();

/**
 * Records every request, on Express or on Fastify. `forRootAsync` takes a factory for the options.
 *
 * @example
 * imports: [AuditModule.forRoot({})]
 */
export class AuditModule
  extends ConfigurableModuleClass
  implements NestModule, OnApplicationBootstrap, OnApplicationShutdown
{
  readonly #auditor: Auditor<NestRequest>;
  readonly #host: HttpAdapterHost;

  constructor(auditor: Auditor<NestRequest>, host: HttpAdapterHost) {
    super();
    this.#auditor = auditor;
    this.#host = host;
  }

  /** Nest calls this after its body parsers are mounted, and before any module's middleware or route is. */
  configure(): void {
    const auditor = this.#auditor;
    const { httpAdapter } = this.#host;
    const app = httpAdapter.getInstance();
    const begin = (request: NestRequest, response: unknown, next: () => void): void =>
      enter(auditor, request, response).run(next);
    hookNest(hooks);
    // For the requests that `app.use()` middleware or the platform answers first.
    auditor.watch(httpAdapter.getHttpServer());
    if (httpAdapter.getType() !== "fastify") {
      app.use(
        begin,
        (error: unknown, request: NestRequest, response: unknown, next: (error: unknown) => void) =>
          begin(request, response, () => next(error)),
      );
      return;
    }
    // Absent with `skipMiddie`.
    app.use?.(begin);
    app.addHook("onRequest", begin);
    app.addHook("onRoute", ({ url }: { url: string }) => auditor.learnRoute(url));
    app.addHook("onError", (request: NestRequest, reply: unknown, error: unknown, done: () => void) => {
      enter(auditor, request, reply).fail(error);
      done();
    });
    app.addHook("onSend", (request: NestRequest, reply: unknown, payload: unknown, done: () => void) => {
      enter(auditor, request, reply).sending(payload);
      done();
    });
  }

  onApplicationBootstrap(): void {
    for (const { route } of this.#host.httpAdapter?.getInstance().router?.stack ?? [])
      if (typeof route?.path === "string") this.#auditor.learnRoute(route.path);
  }

  onApplicationShutdown(): Promise<void> {
    return this.#auditor.close();
  }
}

// Applied by hand, so that the package builds without Nest's compiler options.
Inject(Auditor)(AuditModule, undefined, 0);
Inject(HttpAdapterHost)(AuditModule, undefined, 1);
Module({
  providers: [
    {
      provide: Auditor,
      inject: [MODULE_OPTIONS_TOKEN],
      useFactory: (options: AuditModuleOptions) => new Auditor(framework, options),
    },
    { provide: AUDIT_SERVICE, inject: [Auditor], useFactory: ({ service }: Auditor<unknown>) => service },
  ],
  exports: [AUDIT_SERVICE],
})(AuditModule);

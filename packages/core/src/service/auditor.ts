import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { functionSchema, hasMethod, parseInput } from "../base/input.ts";
import { RequestAuditor } from "../http/auditor.ts";
import type { CallerReaders, Framework } from "../http/framework.ts";
import { createAuditService, partsOf } from "./create.ts";
import type { AuditServiceOptions } from "./options.ts";
import type { AuditService } from "./service.ts";

/** A service, or the options to create one with, and how to tell who is calling. */
export type AdapterOptions<Context> = CallerReaders<Context> &
  (
    | ({ service: AuditService } & { [Name in keyof AuditServiceOptions]?: never })
    | ({ service?: undefined } & AuditServiceOptions)
  );

/** What an adapter's middleware has beside being one. */
export type AuditHandle = Pick<Auditor<unknown>, "service" | "watch">;

const adapterSchema = z.looseObject({
  service: z.optional(z.custom<AuditService>()),
  principal: z.optional(functionSchema<CallerReaders<unknown>["principal"]>()),
  tenant: z.optional(functionSchema<CallerReaders<unknown>["tenant"]>()),
});

/** The core's side of one mounted adapter. It creates a service unless it is given one. Bad options throw. */
export class Auditor<Context> extends RequestAuditor<Context, AuditService> {
  /** Whether the service was created here, and not given. */
  readonly #ownsService: boolean;

  constructor(framework: Framework<Context>, options: AdapterOptions<Context> = {}) {
    if (hasMethod(options, "getLogger"))
      throw invalidInput("Invalid options. Pass a service as { service }.");
    const { service: given, principal, tenant, ...rest } = parseInput("options", adapterSchema, options);
    const misplaced = Object.keys(rest).find((name) => rest[name] !== undefined);
    if (given !== undefined && misplaced !== undefined)
      throw invalidInput(`Invalid options. ${misplaced}: with a service, give it to createAuditService().`);
    const service = given === undefined ? createAuditService(rest) : given;
    const { recorder, gate, events, requests } = partsOf(service);
    const { settings, redactor, instruments, warn } = recorder;
    super(service, {
      framework,
      principal: principal ?? framework.principal,
      tenant: tenant ?? framework.tenant,
      instance: settings.instance,
      options: settings,
      gateTimeoutMs: settings.gate.timeoutMs,
      redactor,
      instruments,
      events,
      requests,
      gate,
      store: (draft) => recorder.store(draft),
      warn,
    });
    this.#ownsService = given === undefined;
  }

  /** For the app's shutdown: closes a service that was created here, and flushes one that was given. */
  async close(): Promise<void> {
    // A store that fails has been logged, and must not stop the shutdown.
    await (this.#ownsService ? this.service.close() : this.service.flush().catch(() => {}));
  }
}

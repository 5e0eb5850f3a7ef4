import type { IdLike } from "../record/identity.ts";
import type { AuditServiceOptions } from "../service/options.ts";
import type { AuditService } from "../service/service.ts";

/** Reads an id that the app has verified. It may be called more than once, and before authentication. */
export type IdReader<Context> = (context: Context) => IdLike | null | undefined;

export interface Route {
  /** The whole template, or none: never a fragment of it, and never a concrete value. */
  template: string | undefined;
  /** Decoded. Segments whose parameter has a secret name are masked in the stored path. */
  params: Readonly<Record<string, unknown>> | undefined;
}

/** What only a framework knows of a request. Each is read when it is needed, usually as the response ends. */
export interface Framework<Context> {
  principal: IdReader<Context>;
  tenant: IdReader<Context>;
  route(context: Context): Route;
  /** The body as the app has read it, or a promise of that. Never read it on the app's behalf. */
  body(context: Context): unknown;
  /** The client's address by the app's own proxy settings, if the framework has any. */
  clientAddress?(context: Context): string | undefined;
  /** An id that the app has given the request. */
  requestId?(context: Context): unknown;
}

/** A service, or the options to create one with, and how to tell who is calling. */
export type AdapterOptions<Context> = {
  /** Default: `user.id`, or else the `sub` of a verified JWT. */
  principal?: IdReader<Context>;
  /** Default: `tenant.id`. */
  tenant?: IdReader<Context>;
} & (
  | ({ service: AuditService } & { [Name in keyof AuditServiceOptions]?: never })
  | ({ service?: undefined } & AuditServiceOptions)
);

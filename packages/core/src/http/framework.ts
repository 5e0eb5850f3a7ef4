import type { PrincipalInput } from "../event/principal.ts";
import type { IdLike } from "../record/identity.ts";

/** Each reads what the app has verified. It is called several times, also before authentication. */
export interface CallerReaders<Context> {
  /** Default: what the usual authentication libraries and sessions leave on a request. */
  principal?: (context: Context) => PrincipalInput | null | undefined;
  /** Default: `tenant.id`, or else the organisation that those libraries name. */
  tenant?: (context: Context) => IdLike | null | undefined;
}

export interface Route {
  /** The whole template, or none: never a fragment of it, and never a concrete value. */
  template: string | undefined;
  /** Decoded. Segments whose parameter has a secret name are masked in the stored path. */
  params: Readonly<Record<string, unknown>> | undefined;
  /** The method that was routed, which a method override makes differ from the one sent. */
  method?: string;
}

/** What only a framework knows of a request. If a method throws, the record lacks that fact and no more. */
export interface Framework<Context> extends CallerReaders<Context> {
  /** What middleware has left under a name such as `user`, for the default readers. */
  get?(context: Context, name: string): unknown;
  /** The line that mounts the adapter with a `principal` function, shown if the default finds nobody. */
  example?: string;
  route(context: Context): Route;
  /** The body as the app has read it, or a promise of that. Never read it on the app's behalf. */
  body(context: Context): unknown;
  /** The client's address by the app's own proxy settings, if the framework has any. */
  clientAddress?(context: Context): string | undefined;
  /** An id that the app has given the request. */
  requestId?(context: Context): unknown;
}

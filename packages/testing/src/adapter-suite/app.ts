import type { Server } from "node:http";
import type { AuditContext } from "@sealtrail/core";
import type { AdapterOptions, GateOptions } from "@sealtrail/core/adapter";

/** A request, as the suite's handlers see it in any framework. */
export interface Call {
  /** The adapter's context. The suite does not read it in an app that has no adapter. */
  readonly audit: AuditContext;
  header(name: string): string | undefined;
  /** Puts a value where the framework's authentication would, as in `req.user = value`. */
  set(name: "user" | "tenant", value: unknown): void;
  /** A JSON body, parsed by the framework's usual means. */
  json(): Promise<unknown>;
  /** A body of any other type, unread. */
  stream(): AsyncIterable<Uint8Array>;
}

export interface Answer {
  /** Default: 200. */
  status?: number;
  headers?: Record<string, string>;
  /** An iterable is to be streamed, a chunk at a time. */
  body?: string | AsyncIterable<string>;
}

export interface SuiteRoute {
  method: "GET" | "POST" | "DELETE";
  /** If given, the route is in a router or plugin of its own, mounted at this template. */
  mount?: string;
  path: string;
  /** The framework's usual timeout, first on the route. It answers 503, and lets the rest go on. */
  timeoutMs?: number;
  /** A middleware of this route, before its gates. */
  before?(call: Call): Promise<void>;
  /** One `auditGate()` for each, before the handler. */
  gates?: GateOptions<unknown>[];
  handle(call: Call): Answer | Promise<Answer>;
}

/** An app, to be built in the adapter's framework. Its error handler answers 503 with the text `handled`. */
export interface SuiteApp {
  /** For the adapter, which is mounted first. Absent if the app is to have none. */
  options?: AdapterOptions<unknown>;
  /** Runs for every request, after the adapter. If it answers, nothing else runs. */
  authenticate(call: Call): Answer | undefined;
  routes: SuiteRoute[];
  /** To be called by the error handler, with what it was given. */
  onError(thrown: unknown): void;
}

export interface BuiltApp {
  /** Not yet listening. */
  server: Server;
  close?(): unknown;
}

export type BuildApp = (app: SuiteApp) => BuiltApp | Promise<BuiltApp>;

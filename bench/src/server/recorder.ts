import type { RequestHandler } from "express";
import type { FastifyInstance, FastifyServerOptions, RouteShorthandOptions } from "fastify";
import type { MiddlewareHandler } from "hono";
import type { AuditService } from "sealtrail";
import type { Identity } from "../api.ts";

declare module "hono" {
  interface ContextVariableMap extends Identity {}
}
declare module "fastify" {
  interface FastifyRequest extends Identity {}
}
declare module "express-serve-static-core" {
  interface Request extends Identity {}
}

interface Mounts<First, PerRoute> {
  /** Mounted once, before authentication. */
  first?: First;
  /** Mounted on each route, after authentication. */
  perRoute?(operation: string): PerRoute;
}

type FastifyMounts = Mounts<(app: FastifyInstance) => unknown, RouteShorthandOptions> & {
  options?: FastifyServerOptions;
};

/** One way to record requests. Each framework's part is loaded on demand, so a server holds no other's. */
export interface Recorder {
  hono?(): Promise<Mounts<MiddlewareHandler, MiddlewareHandler>>;
  express?(): Promise<Mounts<RequestHandler, RequestHandler>>;
  fastify?(): Promise<FastifyMounts>;
  /** For the apps that Sealtrail alone is measured on. */
  service?: AuditService;
  recordsOperations?: boolean;
  /** Resolves when the backlog is written. */
  flush?(): Promise<unknown>;
  close?(): Promise<unknown>;
  dropped?(): number;
}

export const BODY_LIMIT = 16 * 1024 * 1024;

import {
  type AdapterOptions,
  type AuditContext,
  type AuditHandle,
  Auditor,
  type Framework,
  type GateOptions,
  HttpGate,
  holdResponse,
} from "@sealtrail/core/adapter";
import type { NextFunction, Request, Response } from "express";
import { makeRoomForProperties } from "./hidden-classes.ts";
import { followRouting, RouteLister, routeOf } from "./routing.ts";
import { onListening } from "./servers.ts";

declare global {
  namespace Express {
    interface Request {
      audit: AuditContext;
    }
  }
}

export type AuditExpressOptions = AdapterOptions<Request>;
export type AuditGateOptions = GateOptions<Request>;
/** Generic, so that the handlers beside it keep the types that Express infers for their parameters. */
type Middleware = <Params>(
  req: Request<Params, unknown, unknown, unknown>,
  res: Response,
  next: NextFunction,
) => void;

const express: Framework<Request> = {
  get: (req, name) => (name === "locals" ? req.res?.locals : req[name as keyof Request]),
  example: "auditExpress({ principal: (req) => req.account?.id })",
  // Without that setting `req.ip` is the peer, and slow to say so.
  clientAddress: (req) => (req.app.get("trust proxy") ? req.ip : undefined),
  route: routeOf,
  body: (req) => req.body,
};

/**
 * Records every request. Mount it first.
 *
 * @example
 * app.use(auditExpress());
 */
export function auditExpress(options?: AuditExpressOptions): Middleware & AuditHandle {
  const auditor = new Auditor(express, options);
  const routes = new RouteLister(auditor.learnRoute);
  const middleware = (req: Request, res: Response, next: NextFunction): void => {
    const outer = req.audit;
    if (!auditor.covers(outer)) {
      makeRoomForProperties(req, res);
      const audit = auditor.beginNode(req, req, res, outer);
      req.audit = audit;
      followRouting(req, audit, routes);
    }
    next();
  };
  auditor.expectServers("socketIo");
  onListening(middleware, (server) => auditor.watchUpgrades(server));
  return Object.assign(middleware as Middleware, { service: auditor.service, watch: auditor.watch });
}

/**
 * Runs the handler only once its execution is durably anchored. Mount it after authentication.
 *
 * @example
 * app.post("/payouts", requireUser, auditGate({ operation: "payout.create" }), handler);
 */
export function auditGate(options?: AuditGateOptions): Middleware {
  const gate = new HttpGate(options);
  return async (req, res, next) => {
    const { refusal, admitted } = await gate.admit(req as Request, req.audit);
    if (admitted) holdResponse(res, admitted);
    if (!refusal) next();
    else if (!res.headersSent) res.status(refusal.status).set(refusal.headers).end(refusal.body);
  };
}

export { type AuditPortalOptions, auditPortal } from "./portal.ts";

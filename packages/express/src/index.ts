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
import { followRouting, routeOf, userOf } from "./routing.ts";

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
type Authenticated = {
  user?: { id?: string; sub?: string };
  auth?: { sub?: string };
  tenant?: { id?: string };
};

const express: Framework<Request> = {
  principal(req) {
    const user = userOf(req) as Authenticated["user"];
    return user?.id ?? (req as Authenticated).auth?.sub ?? user?.sub;
  },
  tenant: (req) => (req as Authenticated).tenant?.id,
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
  const middleware = (req: Request, res: Response, next: NextFunction): void => {
    const outer = req.audit;
    if (!auditor.covers(outer)) {
      makeRoomForProperties(req, res);
      const audit = auditor.beginNode(req, req, res, outer);
      req.audit = audit;
      followRouting(req, audit);
    }
    next();
  };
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
  return (req, res, next) => {
    gate.admit(req as Request, req.audit).then(({ refusal, admitted }) => {
      if (admitted) holdResponse(res, admitted);
      if (!refusal) next();
      else if (!res.headersSent) res.status(refusal.status).set(refusal.headers).end(refusal.body);
    });
  };
}

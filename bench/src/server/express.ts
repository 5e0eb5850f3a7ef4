import { createServer as createHttpServer, type Server } from "node:http";
import { Readable } from "node:stream";
import express, { type Express, type RequestHandler } from "express";
import { authenticate, EXPORT, exportChunks, HEALTH, ROUTES, type Route } from "../api.ts";
import type { Shape } from "../suites.ts";
import { BODY_LIMIT, type Recorder } from "./recorder.ts";

export function handlerOf(route: Route): RequestHandler {
  return ({ user, params, query, body }, res) => {
    const call = { userId: user.id, id: params.id as string, limit: query.limit as string, body };
    const { status, json } = route.answer(call);
    res.status(status).json(json);
  };
}

export const signIn: RequestHandler = (req, _res, next) => {
  ({ user: req.user, tenant: req.tenant } = authenticate(req.headers.authorization));
  next();
};

/** With the recorder and authentication, and no route yet. */
export function newApp(first?: RequestHandler): Express {
  const app = express();
  if (first) app.use(first);
  return app.use(signIn);
}

export async function createServer(recorder: Recorder, { chunks = 0 }: Shape): Promise<Server> {
  const { first, perRoute } = (await recorder.express?.()) ?? {};
  const app = newApp(first);
  app.get(HEALTH.path, (_req, res) => void res.json(HEALTH.json));
  app.get(EXPORT.path, (_req, res) => void Readable.from(exportChunks(chunks)).pipe(res));
  for (const route of Object.values<Route>(ROUTES)) {
    app[route.method.toLowerCase() as Lowercase<Route["method"]>](
      route.path,
      ...(route.hasBody ? [express.json({ limit: BODY_LIMIT })] : []),
      ...(perRoute ? [perRoute(route.operation)] : []),
      handlerOf(route),
    );
  }
  return createHttpServer(app);
}

import { createServer as createHttpServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { authenticate, type Call, ROUTES, type Route } from "../api.ts";
import type { Recorder } from "./recorder.ts";

type Handler = (request: Request) => Promise<Response>;

function handlerOf(route: Route): Handler {
  return async (request) => {
    const { user } = Object.assign(request, authenticate(request.headers.get("authorization") ?? undefined));
    const { pathname, searchParams } = new URL(request.url);
    const { status, json } = route.answer({
      userId: user.id,
      id: pathname.split("/")[3],
      limit: searchParams.get("limit") ?? undefined,
      body: route.hasBody && ((await request.json()) as Call["body"]),
    });
    return Response.json(json, { status });
  };
}

/** Handlers get the `Request` alone, as in Next.js, and not Node's own objects. */
export async function createServer({ service }: Recorder): Promise<Server> {
  const audited = service && (await import("sealtrail/fetch")).auditFetch({ service });
  const routes = Object.values<Route>(ROUTES).map((route) => ({
    pattern: new RegExp(`^${route.method} http://[^/]+${route.path.replace(":id", "\\w+")}(\\?|$)`),
    handle: audited ? audited(handlerOf(route), { route: route.path }) : handlerOf(route),
  }));
  return createHttpServer(
    getRequestListener((request) =>
      routes.find(({ pattern }) => pattern.test(`${request.method} ${request.url}`))?.handle(request),
    ),
  );
}

import type { Route } from "@sealtrail/core/adapter";
import type { Context } from "hono";
import type { RouterRoute } from "hono/types";

/** Indexes into the matched routes. */
interface Progress {
  index: number;
  deepest: number;
}

type Match = [[handler: unknown, route: RouterRoute], params: unknown];

const progressOf = new WeakMap<Context, Progress>();
const matchKeys = new WeakMap<object, symbol>();

/** As `matchedRoutes` from hono/route, which throws if the app has another copy of Hono than ours. */
function matchedRoutes({ req }: Context): RouterRoute[] {
  const prototype = Object.getPrototypeOf(req);
  if (!matchKeys.has(prototype))
    matchKeys.set(prototype, Object.getOwnPropertySymbols(prototype)[0] as symbol);
  const [matches]: [Match[]] = Reflect.get(req, matchKeys.get(prototype) as symbol);
  return matches.map((match) => match[0][1]);
}

/** `app.use` and `app.all` register alike, as may `app.get("*")`. Of those, a middleware takes `next`. */
function isEndpoint({ method, path, handler }: RouterRoute): boolean {
  if (method !== "ALL" && !path.endsWith("*")) return true;
  let inner = handler as typeof handler & { __COMPOSED_HANDLER?: typeof handler };
  while (inner.__COMPOSED_HANDLER) inner = inner.__COMPOSED_HANDLER;
  return inner.length < 2;
}

function hasOverlap(routes: RouterRoute[]): boolean {
  let path: string | undefined;
  for (const route of routes) {
    if (route.path === path || !isEndpoint(route)) continue;
    if (path !== undefined) return true;
    path = route.path;
  }
  return false;
}

/**
 * Where several endpoints match, only dispatch tells which one answers, and Hono 5 forgets it afterwards.
 * `onHandler` is called before each handler that has a path. Following costs a microsecond, so it is only
 * done for one of those two reasons.
 */
export function followDispatch(c: Context, onHandler?: () => void): void {
  const routes = matchedRoutes(c);
  if ((!onHandler && !hasOverlap(routes)) || progressOf.has(c)) return;
  const progress = { index: c.req.routeIndex, deepest: c.req.routeIndex };
  progressOf.set(c, progress);
  Object.defineProperty(c.req, "routeIndex", {
    get: () => progress.index,
    set(index: number) {
      progress.index = index;
      if (index <= progress.deepest) return;
      progress.deepest = index;
      if (routes[index]?.path !== "/*") onHandler?.();
    },
  });
}

/** Hono gives the parameters of the current route only. */
function paramsAt(c: Context, index: number, progress: Progress | undefined): Route["params"] {
  const current = c.req.routeIndex;
  if (progress) progress.index = index;
  else c.req.routeIndex = index;
  const params = c.req.param();
  c.req.routeIndex = current;
  return params;
}

export function routeOf(c: Context): Route {
  const routes = matchedRoutes(c);
  const progress = progressOf.get(c);
  let params: Route["params"];
  for (let index = 0; index < routes.length; index++) {
    const route = routes[index] as RouterRoute;
    if (route.path.includes(":"))
      params = params ? { ...params, ...paramsAt(c, index, progress) } : paramsAt(c, index, progress);
    if (index >= (progress?.deepest ?? 0) && isEndpoint(route)) return { template: route.path, params };
  }
  return { template: undefined, params };
}

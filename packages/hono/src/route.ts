import type { Route } from "@sealtrail/core/adapter";
import type { Context } from "hono";
import { matchedRoutes } from "hono/route";
import type { RouterRoute } from "hono/types";

/** How deep dispatch went, for the requests whose routes overlap. */
const deepest = new WeakMap<Context, number>();

/** `app.use` and `app.all` register alike, and only a middleware takes `next`. */
function isEndpoint({ method, handler }: RouterRoute): boolean {
  if (method !== "ALL") return true;
  let inner = handler as typeof handler & { __COMPOSED_HANDLER?: typeof handler };
  while (inner.__COMPOSED_HANDLER) inner = inner.__COMPOSED_HANDLER;
  return inner.length < 2;
}

/** Where several endpoints match, only dispatch tells which one answers, and Hono 5 forgets it afterwards. */
export function followDispatch(c: Context): void {
  let path: string | undefined;
  let overlaps = false;
  for (const route of matchedRoutes(c)) {
    if (route.path === path || !isEndpoint(route)) continue;
    overlaps ||= path !== undefined;
    path = route.path;
  }
  if (!overlaps || deepest.has(c)) return;
  let index = c.req.routeIndex;
  deepest.set(c, index);
  Object.defineProperty(c.req, "routeIndex", {
    get: () => index,
    set(next: number) {
      index = next;
      deepest.set(c, Math.max(next, deepest.get(c) ?? 0));
    },
  });
}

export function routeOf(c: Context): Route {
  const { req } = c;
  const routes = matchedRoutes(c);
  const current = req.routeIndex;
  const reached = deepest.get(c);
  let params: Route["params"];
  let template: string | undefined;
  for (let index = 0; index < routes.length && template === undefined; index++) {
    const route = routes[index] as RouterRoute;
    if (index >= (reached ?? 0) && isEndpoint(route)) template = route.path;
    if (!route.path.includes(":")) continue;
    // Hono gives the parameters of the current route only.
    req.routeIndex = index;
    params = params ? { ...params, ...req.param() } : req.param();
  }
  req.routeIndex = current;
  if (reached !== undefined) deepest.set(c, reached);
  return { template, params };
}

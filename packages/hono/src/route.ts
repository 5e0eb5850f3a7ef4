import type { Route } from "@sealtrail/core/adapter";
import type { Context } from "hono";
import { matchedRoutes } from "hono/route";
import { deepestIndex, isEndpoint, matchesOf } from "./dispatch.ts";

/** Hono gives the parameters of the current route only. */
function paramsAt({ req }: Context, index: number): Route["params"] {
  const current = req.routeIndex;
  req.routeIndex = index;
  try {
    return req.param();
  } finally {
    req.routeIndex = current;
  }
}

export function routeOf(c: Context): Route {
  // `matchedRoutes` throws if the app has another copy of Hono than ours, but it outlives a change of internals.
  const routes = matchesOf(c)?.map(([[, route]]) => route) ?? matchedRoutes(c);
  const { method } = c.req;
  const deepest = deepestIndex(c);
  let params: Route["params"];
  for (const [index, route] of routes.entries()) {
    if (route.path.includes(":")) params = params ? { ...params, ...paramsAt(c, index) } : paramsAt(c, index);
    if (index >= deepest && isEndpoint(route)) return { template: route.path, params, method };
  }
  return { template: undefined, params, method };
}

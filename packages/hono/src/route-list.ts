import { SmartRouter } from "hono/router/smart-router";
import type { RouterRoute } from "hono/types";

// Hono shows a middleware only the routes that match, so the others are noted as its default router gets them.

const routesByRouter = new WeakMap<object, RouterRoute[]>();
const routesBeside = new WeakMap<RouterRoute, RouterRoute[]>();
let isNoting = false;

/** Notes every route that an app gains from now on. */
export function noteRoutes(): void {
  if (isNoting) return;
  isNoting = true;
  const { add } = SmartRouter.prototype;
  SmartRouter.prototype.add = function (method, path, entry): void {
    add.call(this, method, path, entry);
    const route: RouterRoute | undefined = entry?.[1];
    if (typeof route?.path !== "string") return;
    const routes = routesByRouter.get(this) ?? [];
    routes.push(route);
    routesByRouter.set(this, routes);
    routesBeside.set(route, routes);
  };
}

/** The routes of the app that `route` is in, the first time that it is asked. A router takes none after a request. */
export function takeRoutesBeside(route: RouterRoute): RouterRoute[] {
  const routes = routesBeside.get(route) ?? [];
  routesBeside.delete(route);
  return routes;
}

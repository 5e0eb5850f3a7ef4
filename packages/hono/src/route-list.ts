import { LinearRouter } from "hono/router/linear-router";
import { PatternRouter } from "hono/router/pattern-router";
import { RegExpRouter } from "hono/router/reg-exp-router";
import { SmartRouter } from "hono/router/smart-router";
import { TrieRouter } from "hono/router/trie-router";
import type { RouterRoute } from "hono/types";

// Hono shows a middleware only the routes that match, so the others are noted as a router gets them.

interface RouterClass {
  prototype: { add(method: string, path: string, entry: [unknown, RouterRoute] | undefined): void };
}

const COMMON_JS_ROUTER = /[\\/]dist[\\/]cjs[\\/]router[\\/][a-z-]+-router[\\/]router\.js$/;

const routesByRouter = new WeakMap<object, RouterRoute[]>();
const routesBeside = new WeakMap<RouterRoute, RouterRoute[]>();
const noted = new WeakSet<object>();

/** An app that requires Hono 4 has other classes than those that this module imports. */
function requiredRouters(): RouterClass[] {
  const loaded: NodeJS.Dict<NodeJS.Module> = Object(process.getBuiltinModule?.("node:module"))._cache ?? {};
  const files = Object.keys(loaded).filter((file) => COMMON_JS_ROUTER.test(file));
  return files.flatMap((file) => Object.values<RouterClass>(loaded[file]?.exports));
}

function note(router: object, route: RouterRoute | undefined): void {
  // A router that hands its routes on to another has noted them already.
  if (typeof route?.path !== "string" || routesBeside.has(route)) return;
  const routes = routesByRouter.get(router) ?? [];
  routes.push(route);
  routesByRouter.set(router, routes);
  routesBeside.set(route, routes);
}

/** Notes every route that an app gains from now on. */
export function noteRoutes(): void {
  const imported: RouterClass[] = [SmartRouter, PatternRouter, RegExpRouter, TrieRouter, LinearRouter];
  for (const { prototype } of [...imported, ...requiredRouters()]) {
    if (!prototype?.add || noted.has(prototype)) continue;
    noted.add(prototype);
    const { add } = prototype;
    prototype.add = function (method, path, entry): void {
      add.call(this, method, path, entry);
      note(this, entry?.[1]);
    };
  }
}

/** The routes of the app that `route` is in, less those that were taken before. */
export function takeRoutesBeside(route: RouterRoute): RouterRoute[] {
  const routes = routesBeside.get(route);
  return routes?.length ? routes.splice(0) : [];
}

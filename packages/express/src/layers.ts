import { EventEmitter } from "node:events";
import type { Application, Request, Response } from "express";

// All that the adapter knows of the router's internals, and of how they differ between versions.
// The router's diagnostics channel is not used: subscribing to it makes `next` differ from `req.next`.

export type Next = (signal?: unknown) => void;
export type Handler = (req: Request, res: Response, next: Next) => unknown;

/** One middleware, mounted router, route or handler of a route. */
export interface Layer {
  handle: Handler & { stack?: Layer[]; handle?: unknown };
  route?: { path: unknown };
  /** Present, even if undefined, on the handlers of a route. */
  method?: string;
  /** Express 5, from router 2.3. */
  rawPath?: unknown;
  /** Express 4. */
  regexp?: RegExp;
  keys?: { name: string | number }[];
}

export type HandleRequest = (this: Layer, req: Request, res: Response, next: Next) => void;

export interface LayerHooks {
  /** Runs in place of `handle`, which is the router's own method. */
  onRequest(layer: Layer, handle: HandleRequest, req: Request, res: Response, next: Next): void;
  onError(layer: Layer, error: unknown, req: Request, next: Next): void;
}

/** The slash is before the group in early releases of Express 4, and inside it in later ones. */
const PARAMETER = /(?:\\\/\(\?:|\(\?:\\?\/)\(\[\^\\?\/\]\+\?\)\)/g;
const MOUNT_SOURCE = /^\^((?:\\\/(?:[\w~@:-]|\\[.-])+)*)\\\/\?\(\?=\\\/\|\$\)$/;
const templates = new WeakMap<Layer, string>();
const hooked = new WeakSet<object>();

export function stackOf(app: Application | undefined): Layer[] | undefined {
  // Express 4 throws if `router` is read, and has no `_router` while it is empty.
  return (app && "lazyrouter" in app ? app._router : app?.router)?.stack;
}

/**
 * Express keeps a mounted app only in a closure. Entering the app makes it the request's, so it is entered with a
 * stand-in whose URL is gone from that moment. A router runs nothing for a request without one.
 */
function mountedApp(enter: Handler): Application | undefined {
  const outside = { request: {}, response: {} };
  const base = { app: outside };
  let app: Application | undefined;
  const probe = Object.create(base, {
    url: {
      get(this: Request): string | undefined {
        if (Object.getPrototypeOf(this) !== base) app ??= this.app;
        return app ? undefined : "/";
      },
    },
    query: { value: {} },
  });
  try {
    // An emitter, since tracing tools listen to a response.
    enter(probe, Object.assign(new EventEmitter(), { setHeader() {} }) as never, () => {});
  } catch {
    // It is no app of Express's, and its routes are learnt as they match.
  }
  return app;
}

/** The layers of the router or the app that a layer mounts. */
export function stackBeneath({ handle }: Layer): Layer[] | undefined {
  if (handle.stack) return handle.stack;
  if (handle.name === "mounted_app") return stackOf(mountedApp(handle));
  return handle.handle ? stackOf(handle as unknown as Application) : undefined;
}

/** Express tells a middleware nothing of later handlers, so the two methods that run them are wrapped. */
export function hookLayers(stack: Layer[] | undefined, hooks: LayerHooks): void {
  const prototype = stack?.[0] && Object.getPrototypeOf(stack[0]);
  if (!prototype || hooked.has(prototype)) return;
  hooked.add(prototype);
  const [forRequest, forError] =
    "handleRequest" in prototype ? ["handleRequest", "handleError"] : ["handle_request", "handle_error"];
  const { [forRequest]: handle, [forError]: handleError } = prototype;
  prototype[forRequest] = function (req, res, next) {
    hooks.onRequest(this, handle, req, res, next);
  } satisfies HandleRequest;
  prototype[forError] = function (
    this: Layer,
    error: unknown,
    req: Request,
    res: Response,
    next: Next,
  ): void {
    hooks.onError(this, error, req, next);
    handleError.call(this, error, req, res, next);
  };
}

/** Whether it runs a function of the app's, and is not a route, a router, a mounted app or an error handler. */
export function runsAppCode({ route, handle }: Layer): boolean {
  return !route && !handle.handle && handle.name !== "mounted_app" && handle.length <= 3;
}

/** Whether it is the last function that its route has for this method. */
export function isRouteHandler(layer: Layer, stack: Layer[] | undefined, method: string): boolean {
  const wanted = layer.method ?? method.toLowerCase();
  return layer === stack?.findLast((each) => (each.method ?? wanted) === wanted && each.handle.length <= 3);
}

/** Express 4 keeps only the pattern that it compiled, which can be read back if it is a plain one. */
function decompile({ regexp, keys = [] }: Layer): string {
  const names = keys.map(({ name }) => name);
  const source = regexp?.source.replace(PARAMETER, () => `\\/:${names.shift()}`) ?? "";
  return MOUNT_SOURCE.exec(source)?.[1]?.replaceAll("\\", "") ?? "";
}

/** The template that a layer is mounted at. Empty at the root, and where it is not known. */
export function mountOf(layer: Layer): string {
  let template = templates.get(layer);
  if (template === undefined) {
    template = typeof layer.rawPath === "string" ? layer.rawPath.replace(/\/+$/, "") : decompile(layer);
    templates.set(layer, template);
  }
  return template;
}

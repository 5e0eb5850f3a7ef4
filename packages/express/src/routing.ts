import type { AppCall, RequestAudit, Route } from "@sealtrail/core/adapter";
import type { Request, Response } from "express";
import {
  type HandleRequest,
  type Handler,
  hookLayers,
  isRouteHandler,
  type Layer,
  type LayerHooks,
  mountOf,
  type Next,
  runsAppCode,
  stackOf,
} from "./layers.ts";
import { declaredRoutes, joinTemplate, paramsByPlace } from "./templates.ts";

type Followed = Request & { [ROUTING]?: Routing };

const ROUTING = Symbol("sealtrail.routing");
const reportingLayers = new WeakMap<Layer, Layer>();

/** Hands over an app's routes when its first request comes, and again if it has gained layers since. */
export class RouteLister {
  readonly #learn: (template: string) => void;
  readonly #lengths: WeakMap<Layer[], number> = new WeakMap();

  constructor(learn: (template: string) => void) {
    this.#learn = learn;
  }

  list(stack: Layer[] | undefined, mounts: string): void {
    if (!stack || this.#lengths.get(stack) === stack.length) return;
    this.#lengths.set(stack, stack.length);
    hookLayers(stack, hooks);
    for (const template of declaredRoutes(stack, mounts)) this.#learn(template);
  }
}

/** A request's way through the routers. Express keeps none of it once a handler has failed or returned. */
class Routing {
  audit: RequestAudit<Request>;
  /** The function that has the request, until it calls `next`. */
  holder: AppCall | undefined;
  readonly #routes: RouteLister;
  #app: unknown;
  #template: string | undefined;
  #params: Record<string, unknown> | undefined;
  #mounts: string = "";
  #route: unknown;
  /** What `req.next` is inside the current route: the way out of it. */
  #leaveRoute: Next | undefined;

  constructor(audit: RequestAudit<Request>, routes: RouteLister, req: Request) {
    this.audit = audit;
    this.#routes = routes;
    this.#app = req.app;
    this.#leaveRoute = req.next;
  }

  pass(layer: Layer, handle: HandleRequest, req: Request, res: Response, next: Next): void {
    const mounts = this.#mounts;
    const isInRoute = "method" in layer;
    this.#track(layer, isInRoute, req);
    const isHandler = isInRoute && isRouteHandler(layer, req.route?.stack, req.method);
    const call = runsAppCode(layer) ? this.audit.started(isHandler ? "handler" : "middleware") : undefined;
    if (call) this.holder = call;
    const leaveBy =
      (onward: Next): Next =>
      (signal) => {
        const isError = Boolean(signal) && signal !== "route" && signal !== "router";
        this.#mounts = mounts;
        if (!isError && layer.route && !res.headersSent) this.#template = undefined;
        this.#left(call, isError, signal, res);
        // After an error, Express destroys the socket of a response that looks sent.
        const held = this.audit.gated?.held;
        if (held) held.then(() => onward(signal));
        else onward(signal);
      };
    const leave = leaveBy(next);
    // sendFile(), render() and format() go on through `req.next`, which outside a route is `next` itself.
    req.next = isInRoute ? this.#leaveRoute && leaveBy(this.#leaveRoute) : leave;
    if (layer.route) this.#leaveRoute = leave;
    this.audit.run(() => handle.call(call ? reporting(layer) : layer, req, res, leave));
    // A mounted app may come from another copy of Express.
    if (req.app !== this.#app) hookLayers(stackOf(req.app), hooks);
  }

  /** An error that does not come from the function that has the request is someone else's, such as a timeout's. */
  fail(error: unknown, res: Response | undefined): void {
    if (this.holder && !res?.headersSent) this.audit.interrupted();
    this.audit.fail(error);
  }

  read({ route, path, method }: Request): Route {
    // An `app.param()` callback has refused the request, so the route matched and never ran.
    if (route !== this.#route && typeof route?.path === "string")
      this.#takeParams(paramsByPlace(route.path, path));
    return { template: this.#template, params: this.#params, method };
  }

  #left(call: AppCall | undefined, isError: boolean, signal: unknown, res: Response): void {
    if (call && call === this.holder) {
      this.holder = undefined;
      call.passedOn();
      if (isError) call.failed(signal);
      this.audit.routing();
    }
    if (isError) this.fail(signal, res);
  }

  #track(layer: Layer, isInRoute: boolean, { app, baseUrl, route, params }: Request): void {
    if (app !== this.#app) {
      this.#app = app;
      this.#routes.list(stackOf(app), this.#mounts);
    }
    // A router may come from another copy of Express too.
    hookLayers(layer.handle.stack, hooks);
    if (layer.route || route !== this.#route) {
      this.#route = route;
      this.#template = joinTemplate(this.#mounts, baseUrl, route?.path);
      this.#takeParams(params);
    } else if (baseUrl !== "" && !isInRoute) {
      this.#mounts += mountOf(layer);
      this.#takeParams(params);
    }
  }

  /** Routers may use one name twice, and each value has to be masked. */
  #takeParams(params: Record<string, unknown>): void {
    for (const name in params) {
      this.#params ??= {};
      const all = this.#params;
      const known = all[name];
      all[name] = known === undefined || known === params[name] ? params[name] : [known, params[name]].flat();
    }
  }
}

/** The router discards what a function returns, so it is given a view of the layer whose function reports that. */
function reporting(layer: Layer): Layer {
  let view = reportingLayers.get(layer);
  if (view) return view;
  const handle: Handler = (req, res, next) => {
    const call = ((req as Followed)[ROUTING] as Routing).holder as AppCall;
    let result: unknown;
    try {
      result = layer.handle.call(undefined, req, res, next);
    } catch (thrown) {
      call.failed(thrown);
      throw thrown;
    }
    if (!(result instanceof Promise)) {
      call.returned();
      return result;
    }
    call.promised();
    // A new promise, so that on Express 4 a rejection is still unhandled.
    return result.then(
      (value) => {
        call.settled();
        return value;
      },
      (thrown: unknown) => {
        call.failed(thrown);
        throw thrown;
      },
    );
  };
  // Tracing tools name their spans after it.
  Object.defineProperty(handle, "name", { value: layer.handle.name });
  view = Object.create(layer, { handle: { value: handle } }) as Layer;
  reportingLayers.set(layer, view);
  return view;
}

/** Requests that are not audited go straight through. */
const hooks: LayerHooks = {
  onRequest(layer, handle, req: Followed, res, next) {
    const routing = req[ROUTING];
    if (routing) routing.pass(layer, handle, req, res, next);
    else handle.call(layer, req, res, next);
  },
  onError(layer, error, req: Followed, next) {
    const routing = req[ROUTING];
    routing?.fail(error, req.res);
    // As without us, an error handler's `next` is `req.next`, unless it is one of a route's own.
    if (routing && !("method" in layer)) req.next = next;
  },
};

export function followRouting(req: Followed, audit: RequestAudit<Request>, routes: RouteLister): void {
  routes.list(stackOf(req.app), "");
  req[ROUTING] ??= new Routing(audit, routes, req);
  req[ROUTING].audit = audit;
  audit.routing();
}

export function routeOf(req: Followed): Route {
  return (req[ROUTING] as Routing).read(req);
}

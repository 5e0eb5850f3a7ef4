import type { RequestAudit, Route } from "@sealtrail/core/adapter";
import type { Request, Response } from "express";
import { joinTemplate, type Layer, mountOf, paramsByPlace } from "./mount.ts";

type Next = (signal?: unknown) => void;
type Handle = (this: Layer, req: Followed, res: Response, next: Next) => void;
type Followed = Request & { [ROUTING]?: Routing; user?: unknown };

const ROUTING = Symbol("sealtrail.routing");
const wrapped = new WeakSet<object>();

/** A request's way through the routers. Express keeps none of it once a handler has failed or returned. */
class Routing {
  audit: RequestAudit<Request>;
  #template: string | undefined;
  #params: Record<string, unknown> | undefined;
  #mounts: string = "";
  #route: unknown;
  /** `req.user` as the last layer left it. */
  #user: unknown;
  #displaced: { loaded: unknown; actor: unknown } | undefined;

  constructor(audit: RequestAudit<Request>, req: Followed) {
    this.audit = audit;
    this.#user = req.user;
  }

  /** By custom, `app.param("user")` loads the user acted on into `req.user`. That one is never the actor. */
  actorOf(user: unknown): unknown {
    return this.#displaced && user === this.#displaced.loaded ? this.#displaced.actor : user;
  }

  pass(layer: Layer, handle: Handle, req: Followed, res: Response, next: Next): void {
    if (req.params?.user !== undefined && !("method" in layer) && req.user !== this.#user)
      this.#displaced = { loaded: req.user, actor: this.actorOf(this.#user) };
    this.#user = req.user;
    const { baseUrl, route } = req;
    const mounts = this.#mounts;
    if (layer.route || route !== this.#route) {
      this.#route = route;
      this.#template = joinTemplate(mounts, baseUrl, route?.path);
      this.#takeParams(req.params);
    } else if (baseUrl !== "" && !("method" in layer)) {
      this.#mounts += mountOf(layer);
      this.#takeParams(req.params);
      // A router may come from another copy of Express.
      wrapLayers(layer.handle.stack);
    }
    if (!layer.route && (route || baseUrl !== "")) this.audit.remember();

    const leave: Next = (signal) => {
      this.#mounts = mounts;
      this.#user = req.user;
      if (signal && signal !== "route" && signal !== "router") this.audit.fail(signal);
      else if (layer.route && !res.headersSent) this.#template = undefined;
      // After an error, Express destroys the socket of a response that looks sent.
      const held = this.audit.gated?.held;
      if (held) held.then(() => next(signal));
      else next(signal);
    };
    this.audit.run(() => handle.call(layer, req, res, leave));
  }

  read({ route, path }: Request): Route {
    // An `app.param()` callback has refused the request, so the route matched and never ran.
    if (route !== this.#route && typeof route?.path === "string")
      this.#takeParams(paramsByPlace(route.path, path));
    return { template: this.#template, params: this.#params };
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

/**
 * Express tells a middleware nothing of later errors, mounts or handlers, so the two methods that run them
 * are wrapped. Requests that are not audited go straight through.
 */
function wrapLayers(stack: Layer[] | undefined): void {
  const prototype = stack?.[0] && Object.getPrototypeOf(stack[0]);
  if (!prototype || wrapped.has(prototype)) return;
  wrapped.add(prototype);
  const [forRequest, forError] =
    "handleRequest" in prototype ? ["handleRequest", "handleError"] : ["handle_request", "handle_error"];
  const { [forRequest]: handle, [forError]: handleError } = prototype;
  prototype[forRequest] = function (req, res, next) {
    const routing = req[ROUTING];
    if (routing) routing.pass(this, handle, req, res, next);
    else handle.call(this, req, res, next);
  } satisfies Handle;
  prototype[forError] = function (error: unknown, req: Followed, res: Response, next: Next): void {
    req[ROUTING]?.audit.fail(error);
    handleError.call(this, error, req, res, next);
  };
}

export function followRouting(req: Followed, audit: RequestAudit<Request>): void {
  // Express 4 throws if `router` is read.
  wrapLayers((req.app?._router ?? req.app?.router)?.stack);
  req[ROUTING] ??= new Routing(audit, req);
  req[ROUTING].audit = audit;
}

export function routeOf(req: Followed): Route {
  return (req[ROUTING] as Routing).read(req);
}

export function userOf(req: Followed): unknown {
  return (req[ROUTING] as Routing).actorOf(req.user);
}

import type { RequestAudit } from "@sealtrail/core/adapter";
import type { Context, Next } from "hono";
import type { RouterRoute } from "hono/types";
import { takeRoutesBeside } from "./route-list.ts";

// All that the adapter knows of Hono's internals. Hono has no hook for the start or the end of a handler,
// so each one is wrapped, once, in the router's own entry for it.

type Handler = ((c: Context, next: Next) => unknown) & { [IS_WRAPPER]?: true };
type Entry = [handler: Handler, route: RouterRoute];
type Match = [entry: Entry, params: unknown];
type Followed = Context & { [DISPATCH]?: Dispatch };

const DISPATCH = Symbol("sealtrail.dispatch");
const IS_WRAPPER = Symbol("sealtrail.wrapper");
const matchKeys = new WeakMap<object, symbol | undefined>();

/** One context's way through its matched handlers. */
interface Dispatch {
  audit: RequestAudit<Context>;
  /** The index of the last handler that started. */
  deepest: number;
  /** How many have started and not ended. */
  running: number;
}

function holdsMatches(req: object, key: symbol): boolean {
  try {
    const [handler, route] = Reflect.get(req, key)[0][0][0];
    return typeof handler === "function" && typeof route.path === "string";
  } catch {
    return false;
  }
}

/** The router's result is under a private symbol, which differs in each copy of Hono, so it is found by shape. */
export function matchesOf({ req }: Context): Match[] | undefined {
  const prototype = Object.getPrototypeOf(req);
  let key = matchKeys.get(prototype);
  if (!key) {
    key = Object.getOwnPropertySymbols(prototype).find((each) => holdsMatches(req, each));
    matchKeys.set(prototype, key);
  }
  return key && Reflect.get(req, key)[0];
}

/** `app.use` and `app.all` register alike, as may `app.get("*")`. Of those, a middleware takes `next`. */
export function isEndpoint({ method, path, handler }: RouterRoute): boolean {
  if (method !== "ALL" && !path.endsWith("*")) return true;
  let inner = handler as typeof handler & { __COMPOSED_HANDLER?: typeof handler };
  while (inner.__COMPOSED_HANDLER) inner = inner.__COMPOSED_HANDLER;
  return inner.length < 2;
}

function reporting(handler: Handler, kind: "middleware" | "handler"): Handler {
  const wrapper: Handler = (c: Followed, next) => {
    const dispatch = c[DISPATCH];
    if (!dispatch) return handler(c, next);
    const { audit } = dispatch;
    const depth = ++dispatch.running;
    dispatch.deepest = Math.max(dispatch.deepest, c.req.routeIndex);
    const call = audit.started(kind);
    const end = (answer: unknown): void => {
      // A timeout ends before what it guards. If it is mounted before us, it shows only in the answer it left.
      const isOverruled = kind === "handler" && c.finalized && isOtherAnswer(answer, c.res);
      if (dispatch.running-- > depth || isOverruled) audit.interrupted();
    };
    const settle = (answer: unknown): void => {
      end(answer);
      // Off Node, and once the client has left, nothing else shows that there is an answer.
      if (answer && !audit.isInterrupted) audit.answered();
      call.settled();
    };
    const fail = (thrown: unknown): void => {
      end(undefined);
      call.failed(thrown);
    };
    try {
      const result = handler(c, next);
      if (result instanceof Promise) {
        call.promised();
        result.then(settle, fail);
      } else settle(result);
      return result;
    } catch (thrown) {
      fail(thrown);
      throw thrown;
    }
  };
  wrapper[IS_WRAPPER] = true;
  return wrapper;
}

function isOtherAnswer(answer: unknown, sent: Response): boolean {
  const status = (answer as Response | undefined)?.status;
  return typeof status === "number" && status !== sent.status;
}

/** Has the handlers after this middleware report to `audit`, and hands over the templates of their routes. */
export function followDispatch(
  c: Followed,
  audit: RequestAudit<Context>,
  learn: (template: string) => void,
): void {
  c[DISPATCH] ??= { audit, deepest: c.req.routeIndex, running: 0 };
  c[DISPATCH].audit = audit;
  const matches = matchesOf(c) ?? [];
  const own = matches[c.req.routeIndex]?.[0][1];
  if (own) for (const route of takeRoutesBeside(own)) if (isEndpoint(route)) learn(route.path);
  for (let index = c.req.routeIndex + 1; index < matches.length; index++) {
    const [entry] = matches[index] as Match;
    const [handler, route] = entry;
    const isRoute = isEndpoint(route);
    if (isRoute) learn(route.path);
    if (handler[IS_WRAPPER]) continue;
    // `app.post(path, requireUser, handler)` registers both alike, and the last is the handler.
    const following = matches[index + 1]?.[0][1];
    const isLast = following?.path !== route.path || following.method !== route.method;
    entry[0] = reporting(handler, isRoute && isLast ? "handler" : "middleware");
  }
}

/** Where several endpoints match, only dispatch tells which one answered. */
export function deepestIndex(c: Followed): number {
  return c[DISPATCH]?.deepest ?? 0;
}

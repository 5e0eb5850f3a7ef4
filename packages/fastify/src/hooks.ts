import type { RequestAudit } from "@sealtrail/core/adapter";
import type { FastifyRequest } from "fastify";

// Nothing public runs between two hooks, and `onRoute` misses the routes that are declared before a plugin has
// loaded. So a route's hooks are wrapped at its first request, in Fastify's own lists of them.

type Hook = (request: FastifyRequest, ...rest: unknown[]) => unknown;
type RouteContext = Record<(typeof STAGES)[number], Hook[] | null> & { handler: Hook };

const STAGES = ["onRequest", "preParsing", "preValidation", "preHandler"] as const;

/** Fastify's private symbols differ in each copy of it. */
export function symbolOf(holder: object, description: string): symbol | undefined {
  return Object.getOwnPropertySymbols(holder).find((each) => each.description === description);
}

/** True only during a reading, which is synchronous. */
let isBeforeValidation = false;

/** Withheld before validation, which may strip fields from it in place. */
export function bodyOf(request: FastifyRequest): unknown {
  return isBeforeValidation ? undefined : request.body;
}

function remembering(hook: Hook, stage: keyof RouteContext): Hook {
  return (request, ...rest) => {
    isBeforeValidation = stage !== "preHandler" && stage !== "handler";
    (request.audit as RequestAudit<FastifyRequest> | null)?.remember(stage === "handler");
    isBeforeValidation = false;
    return hook(request, ...rest);
  };
}

/** Gives a function that has the caller read before each hook of a request's route but `own`: any may sign them out. */
export function followHooks(own: { name: string }): (request: FastifyRequest) => void {
  const followed = new WeakSet<RouteContext>();
  let key: symbol | undefined;
  return (request) => {
    key ??= symbolOf(request, "fastify.context");
    const route: RouteContext | undefined = key && Reflect.get(request, key);
    if (!route || followed.has(route)) return;
    followed.add(route);
    for (const stage of STAGES) {
      const hooks = route[stage] ?? [];
      for (const [at, hook] of hooks.entries())
        if (hook.name !== `bound ${own.name}`) hooks[at] = remembering(hook, stage);
    }
    // Fastify publishes the start of every handler but this one.
    if (request.is404) route.handler = remembering(route.handler, "handler");
  };
}

import type { RequestAudit } from "@sealtrail/core/adapter";
import type { Context } from "hono";

type Followed = Context & { [PARSED]?: unknown };

const PARSED = Symbol("sealtrail.body");

/** What the app has read of the body, or a promise of it. */
export function bodyOf(c: Followed): unknown {
  const { formData, text, json, arrayBuffer } = c.req.bodyCache;
  return c[PARSED] ?? formData ?? text ?? json ?? arrayBuffer;
}

/** Hono caches the very form that it gives the app, and in 4.8 the JSON too. So those are copied as they are parsed. */
export function followBody(c: Followed, audit: RequestAudit<Context>): void {
  const take = (parsed: unknown): void => {
    c[PARSED] = parsed;
    audit.remember();
  };
  c.req.bodyCache = new Proxy(c.req.bodyCache, {
    set(cache, name, body) {
      // The app gets a rejection too.
      if (name === "formData" || name === "json") Promise.resolve(body).then(take, () => {});
      return Reflect.set(cache, name, body);
    },
  });
}

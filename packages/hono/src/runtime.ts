import { type FetchRuntime, fetchRuntime } from "@sealtrail/core/adapter";
import type { Context } from "hono";

export function runtimeOf(c: Context): FetchRuntime {
  try {
    return fetchRuntime(c.req.raw, c.env, c.executionCtx);
  } catch {
    // Hono throws where the runtime has no execution context.
    return fetchRuntime(c.req.raw, c.env);
  }
}

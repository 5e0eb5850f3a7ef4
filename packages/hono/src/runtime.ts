import type { FetchRuntime } from "@sealtrail/core/adapter";
import type { Context } from "hono";

/** Each runtime has its own place for the peer's address: Bun, Deno, a WebSocket upgrade on Node, workerd. */
function peerOf({ env, req }: Context): string | undefined {
  const server = env?.server ?? env;
  if (typeof server?.requestIP === "function") return server.requestIP(req.raw)?.address;
  const peer = env?.remoteAddr?.hostname ?? env?.incoming?.socket?.remoteAddress;
  return peer ?? ("cf" in req.raw ? req.header("cf-connecting-ip") : undefined);
}

export function runtimeOf(c: Context): FetchRuntime {
  const peer = peerOf(c);
  try {
    const { executionCtx } = c;
    return { peer, waitUntil: executionCtx.waitUntil.bind(executionCtx) };
  } catch {
    // Hono throws where the runtime has no execution context.
    return { peer };
  }
}

import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { FetchRuntime } from "@sealtrail/core/adapter";

const REQUEST_CONTEXT = Symbol.for("@next/request-context");

let peers: AsyncLocalStorage<string | undefined> | undefined;

/** Next.js hands a handler only an `X-Forwarded-For` that the caller can forge, so the peer is taken from Node. */
export function followNextServer(): void {
  // Next.js sets this global, and has paid for async contexts already.
  if (peers || !("AsyncLocalStorage" in globalThis)) return;
  peers = new AsyncLocalStorage();
  process
    .getBuiltinModule?.("node:diagnostics_channel")
    .subscribe("http.server.request.start", (message) =>
      peers?.enterWith((message as { socket: Socket }).socket.remoteAddress),
    );
}

/** For a request that came before Next.js had loaded the app: the one address that waits for an answer to its URL. */
function earlyPeer({ url }: Request): string | undefined {
  const { pathname, search } = new URL(url);
  const sockets: (Socket & { _httpMessage?: ServerResponse })[] = Object(process)._getActiveHandles?.() ?? [];
  const waiting = sockets.filter(({ _httpMessage }) => _httpMessage?.req?.url === pathname + search);
  const [peer, other] = new Set(waiting.map(({ remoteAddress }) => remoteAddress));
  return other === undefined ? peer : undefined;
}

/** Fills in what only Next.js, or the platform beneath it, knows. */
export function withNext(request: Request, { peer, waitUntil }: FetchRuntime): FetchRuntime {
  return {
    peer: peer ?? (peers && (peers.getStore() ?? earlyPeer(request))),
    waitUntil: waitUntil ?? Reflect.get(globalThis, REQUEST_CONTEXT)?.get()?.waitUntil,
  };
}

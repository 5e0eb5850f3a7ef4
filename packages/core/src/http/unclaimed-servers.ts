// Servers whose app cannot be seen, so that only a request shows which auditor they serve.
import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { onServerListening } from "./listening.ts";
import type { ServerAuditor } from "./server-auditor.ts";

type Watch = (server: EventEmitter) => void;
export type ServerKind = keyof typeof LISTENERS;

/** By names in the source of a listener for requests, which no minifier changes. */
const LISTENERS = {
  /** The bindings that @hono/node-server gives to an app. */
  hono: /\{\s*incoming\b[^{}]*\boutgoing\b/,
  /** It takes the server's listeners, and calls them from its own. */
  socketIo: /\bthis\.(?:serve|handleRequest)\(/,
};
export const SOCKET_IO_REQUEST: RegExp = /[?&]EIO=\d/;
export const REFUSED = 400;

/** By server, whether an app has answered on it. */
const listening = new Map<EventEmitter, boolean>();
/** Weak, since an app may never listen. By watcher, whether a server has started since it came. */
const watchers = new Map<WeakRef<Watch>, boolean>();

export function isOfKind(server: EventEmitter, kinds: readonly ServerKind[]): boolean {
  return server
    .listeners("request")
    .some((listener) => kinds.some((kind) => LISTENERS[kind].test(String(listener))));
}

onServerListening((server) => {
  if (!isOfKind(server, ["hono", "socketIo"])) return;
  // After all servers have closed, the next one is for the apps that were made since.
  const isFirst = listening.size === 0;
  listening.set(server, false);
  server.once("close", () => listening.delete(server));
  noteFirstAnswer(server);
  for (const [reference, hadServer] of watchers) {
    const watch = isFirst && hadServer ? undefined : reference.deref();
    if (watch) watchers.set(reference, true);
    else watchers.delete(reference);
    watch?.(server);
  }
});

function noteFirstAnswer(server: EventEmitter): void {
  const onRequest = (request: IncomingMessage, response: ServerResponse): void => {
    if (SOCKET_IO_REQUEST.test(request.url ?? "")) return;
    response.once("finish", () => {
      if (response.statusCode === REFUSED) return;
      server.off("request", onRequest);
      if (listening.has(server)) listening.set(server, true);
    });
  };
  server.prependListener("request", onRequest);
}

/** Calls `watch` with those that listen, and with those that follow. */
export function onUnclaimedServer(watch: Watch): void {
  for (const server of listening.keys()) watch(server);
  watchers.set(new WeakRef(watch), false);
}

/**
 * For a server on which no auditor has seen a request. Of several servers, nothing tells which serves which app, so
 * each counts as audited until its app has answered, unless that could put a record in another service's trail.
 */
export function mayServe(server: EventEmitter, auditors: Set<ServerAuditor>): boolean {
  if (listening.size === 1) return listening.has(server);
  return (
    listening.get(server) === false && new Set(Array.from(auditors, (each) => each.service())).size === 1
  );
}

import { subscribe } from "node:diagnostics_channel";
import type { EventEmitter } from "node:events";

// @hono/node-server shows its server only with a request, and a WebSocket may come before any.

type Watch = (server: EventEmitter) => void;

/** The names of the bindings that it gives to an app, which no minifier changes. */
const BINDINGS = /\{\s*incoming\b[^{}]*\boutgoing\b/;

const listening = new Set<EventEmitter>();
/** Weak, since an app may never listen. */
const waiting: WeakRef<Watch>[] = [];

function onListening(message: unknown): void {
  const { server } = message as { server: EventEmitter };
  if (!server.listeners("request").some((listener) => BINDINGS.test(String(listener)))) return;
  listening.add(server);
  server.once("close", () => listening.delete(server));
  for (const watch of waiting.splice(0)) watch.deref()?.(server);
}

subscribe("tracing:net.server.listen:asyncEnd", onListening);

/** Calls `watch` with the servers of @hono/node-server that listen, and with the next one. */
export function onHonoServer(watch: Watch): void {
  for (const server of listening) watch(server);
  waiting.push(new WeakRef(watch));
}

/** Of several, nothing tells which serves which app. */
export function isOnlyHonoServer(server: EventEmitter): boolean {
  return listening.size === 1 && listening.has(server);
}

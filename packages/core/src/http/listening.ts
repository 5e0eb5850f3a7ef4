import { subscribe } from "node:diagnostics_channel";
import type { EventEmitter } from "node:events";

/** A framework shows a middleware its server only with a request, and a WebSocket may come before any. */
export function onServerListening(listener: (server: EventEmitter) => void): void {
  subscribe("tracing:net.server.listen:asyncEnd", (message) =>
    listener((message as { server: EventEmitter }).server),
  );
}

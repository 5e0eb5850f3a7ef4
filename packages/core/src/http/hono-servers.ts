// What is particular to the servers of @hono/node-server.
import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { onServerListening } from "./listening.ts";
import type { ServerAuditor } from "./server-auditor.ts";

type Watch = (server: EventEmitter) => void;

/** The names of the bindings that it gives to an app, which no minifier changes. */
const BINDINGS = /\{\s*incoming\b[^{}]*\boutgoing\b/;

const listening = new Set<EventEmitter>();
/** Weak, since an app may never listen. */
const waiting: WeakRef<Watch>[] = [];

onServerListening((server) => {
  if (!server.listeners("request").some((listener) => BINDINGS.test(String(listener)))) return;
  listening.add(server);
  server.once("close", () => listening.delete(server));
  for (const watch of waiting.splice(0)) watch.deref()?.(server);
});

/** Calls `watch` with the servers of @hono/node-server that listen, and with the next one. */
export function onHonoServer(watch: Watch): void {
  for (const server of listening) watch(server);
  waiting.push(new WeakRef(watch));
}

/** Of several, nothing tells which serves which app. */
export function isOnlyHonoServer(server: EventEmitter): boolean {
  return listening.size === 1 && listening.has(server);
}

/** It answers a request that makes no URL, as with a bad `Host`, at once and without the app. */
export function followRefusals(server: EventEmitter, served: () => Set<ServerAuditor>): void {
  const countBegun = (): number => {
    let count = 0;
    for (const auditor of served()) count += auditor.begun();
    return count;
  };
  let begun = 0;
  server.prependListener("request", () => {
    begun = countBegun();
  });
  server.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
    if (response.statusCode !== 400 || !response.writableEnded || countBegun() !== begun) return;
    const byService = new Map(Array.from(served(), (each) => [each.service(), each]));
    for (const auditor of byService.values())
      auditor.begin(incoming, new NodeExchange(incoming, response)).answered();
  });
}

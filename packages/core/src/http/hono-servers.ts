// What is particular to the servers of @hono/node-server.
import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { onServerListening } from "./listening.ts";
import type { ServerAuditor } from "./server-auditor.ts";

type Watch = (server: EventEmitter) => void;

/** The names of the bindings that it gives to an app, which no minifier changes. */
const BINDINGS = /\{\s*incoming\b[^{}]*\boutgoing\b/;
const REFUSED = 400;

/** By server, whether an app has answered on it. */
const listening = new Map<EventEmitter, boolean>();
/** Weak, since an app may never listen. By watcher, whether a server has started since it came. */
const watchers = new Map<WeakRef<Watch>, boolean>();

onServerListening((server) => {
  if (!server.listeners("request").some((listener) => BINDINGS.test(String(listener)))) return;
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
  const onRequest = (_: IncomingMessage, response: ServerResponse): void => {
    response.once("finish", () => {
      if (response.statusCode === REFUSED) return;
      server.off("request", onRequest);
      if (listening.has(server)) listening.set(server, true);
    });
  };
  server.prependListener("request", onRequest);
}

/** Calls `watch` with the servers of @hono/node-server that listen, and with those that follow. */
export function onHonoServer(watch: Watch): void {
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
    if (response.statusCode !== REFUSED || !response.writableEnded || countBegun() !== begun) return;
    const byService = new Map(Array.from(served(), (each) => [each.service(), each]));
    for (const auditor of byService.values())
      auditor.begin(incoming, new NodeExchange(incoming, response)).answered();
  });
}

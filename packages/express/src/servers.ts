import type { EventEmitter } from "node:events";
import { onServerListening } from "@sealtrail/core/adapter";
import type { Application } from "express";
import { stackOf } from "./layers.ts";

const watchers = new WeakMap<object, (server: EventEmitter) => void>();

onServerListening((server) => {
  for (const app of server.listeners("request"))
    for (const { handle } of stackOf(app as Application) ?? []) watchers.get(handle)?.(server);
});

/** Calls `watch` with each server that starts to listen for an app that has this middleware. */
export function onListening(middleware: object, watch: (server: EventEmitter) => void): void {
  watchers.set(middleware, watch);
}

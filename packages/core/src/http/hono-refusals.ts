import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { NodeExchange } from "./exchange/node-exchange.ts";
import type { ServerAuditor } from "./server-auditor.ts";
import { REFUSED } from "./unclaimed-servers.ts";

/** @hono/node-server answers a request that makes no URL, as with a bad `Host`, at once and without the app. */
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

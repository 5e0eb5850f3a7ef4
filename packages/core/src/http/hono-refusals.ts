import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { onePerService, type ServerAuditor } from "./server-auditor.ts";
import { REFUSED, SOCKET_IO_REQUEST } from "./unclaimed-servers.ts";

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
    // Its record began before any listener ran.
    if (SOCKET_IO_REQUEST.test(incoming.url ?? "")) return;
    for (const auditor of onePerService(served()))
      auditor.begin(incoming, new NodeExchange(incoming, response)).answered();
  });
}

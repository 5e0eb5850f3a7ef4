import type { IncomingMessage } from "node:http";
import type { NodeExchange } from "./exchange/node-exchange.ts";
import type { Lifecycle } from "./lifecycle.ts";

/** An auditor, as those see it who follow the requests that never reach its middleware. */
export interface ServerAuditor {
  /** Of the auditors that share one, only one records an upgrade. */
  service(): unknown;
  /** How many requests have begun so far. */
  begun(): number;
  /** Begins a request that has no context yet. */
  begin(request: IncomingMessage, exchange: NodeExchange): Pick<Lifecycle<unknown>, "answered">;
}

export function onePerService(auditors: Iterable<ServerAuditor>): ServerAuditor[] {
  const all = [...auditors];
  return all.filter((each, at) => all.findIndex((other) => other.service() === each.service()) === at);
}

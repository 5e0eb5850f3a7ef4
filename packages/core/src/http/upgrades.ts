import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Writer, watchHandshake } from "./exchange/handshake.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { isOnlyHonoServer, onHonoServer } from "./hono-servers.ts";
import type { Lifecycle } from "./lifecycle.ts";

export interface UpgradeAuditor {
  /** Of the auditors that share one, only one records an upgrade. */
  service(): unknown;
  /** How many requests have begun so far. */
  begun(): number;
  /** Begins a request that has no context yet. */
  begin(
    request: IncomingMessage,
    exchange: NodeExchange,
  ): Pick<Lifecycle<unknown>, "answered" | "responseEnded">;
}

/** A server's auditors: those that it is known to serve, and those that have yet to see their server. */
type Auditors = Record<"known" | "expecting", Set<UpgradeAuditor>>;

/** Global, so that even several copies of this package share one listener, and none takes another's for the app's. */
const AUDITORS = Symbol.for("sealtrail.upgrades");

function follow(auditors: UpgradeAuditor[], incoming: IncomingMessage, socket: Writer): void {
  const { ServerResponse } = process.getBuiltinModule("node:http");
  const followers = auditors.map((auditor) => ({
    auditor,
    begun: auditor.begun(),
    // A response that never gets the socket ends when that closes.
    exchange: new NodeExchange(incoming, new ServerResponse(incoming)),
  }));
  const requests: ReturnType<UpgradeAuditor["begin"]>[] = [];
  let status: number | undefined;
  const end = (): void => {
    if (status === undefined) return;
    for (const request of requests) request.responseEnded({ isComplete: true, status, size: undefined });
  };
  watchHandshake(socket, (answer) => {
    status = answer;
    end();
  });
  process.nextTick(() => {
    // Another listener may have handed it to the framework, which records it.
    const handed = followers.filter(({ auditor, begun }) => auditor.begun() !== begun);
    const services = new Set(handed.map(({ auditor }) => auditor.service()));
    for (const { auditor, exchange } of followers) {
      if (services.has(auditor.service())) continue;
      services.add(auditor.service());
      const request = auditor.begin(incoming, exchange);
      // No handler is left to wait for once the socket has closed.
      request.answered();
      requests.push(request);
    }
    end();
  });
}

function servedBy(server: EventEmitter, { known, expecting }: Auditors): Set<UpgradeAuditor> {
  return known.size === 0 && isOnlyHonoServer(server) ? expecting : known;
}

/** @hono/node-server answers a request that makes no URL, as with a bad `Host`, at once and without the app. */
function followRefusals(server: EventEmitter, auditors: Auditors): void {
  const countBegun = (): number => {
    let count = 0;
    for (const auditor of servedBy(server, auditors)) count += auditor.begun();
    return count;
  };
  let begun = 0;
  server.prependListener("request", () => {
    begun = countBegun();
  });
  server.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
    if (response.statusCode !== 400 || !response.writableEnded || countBegun() !== begun) return;
    const byService = new Map(Array.from(servedBy(server, auditors), (each) => [each.service(), each]));
    for (const auditor of byService.values())
      auditor.begin(incoming, new NodeExchange(incoming, response)).answered();
  });
}

/** A server that has no listener for upgrades takes them for plain requests, so ours is never there alone. */
function listenTo(server: EventEmitter): Auditors {
  const auditors: Auditors = { known: new Set(), expecting: new Set() };
  const onUpgrade = (incoming: IncomingMessage, socket: Writer): void =>
    follow([...servedBy(server, auditors)], incoming, socket);
  const others = (): number => server.listenerCount("upgrade") - server.listenerCount("upgrade", onUpgrade);
  const listen = (): void => void server.off("upgrade", onUpgrade).prependListener("upgrade", onUpgrade);
  if (others() > 0) listen();
  server.on("newListener", (name, listener) => {
    if (name === "upgrade" && listener !== onUpgrade) listen();
  });
  server.on("removeListener", (name) => {
    if (name === "upgrade" && others() === 0) server.off("upgrade", onUpgrade);
  });
  return auditors;
}

function auditorsOf(server: EventEmitter & { [AUDITORS]?: Auditors }): Auditors {
  server[AUDITORS] ??= listenTo(server);
  return server[AUDITORS];
}

/** Follows the upgrades that a library such as `ws` takes from a Node server, and what Hono's server refuses. */
export class Upgrades {
  readonly #auditor: UpgradeAuditor;
  readonly #expect = (server: EventEmitter): void => {
    const auditors = auditorsOf(server);
    if (auditors.expecting.size === 0) followRefusals(server, auditors);
    auditors.expecting.add(this.#auditor);
  };

  constructor(auditor: UpgradeAuditor) {
    this.#auditor = auditor;
  }

  watch(server: EventEmitter): void {
    auditorsOf(server).known.add(this.#auditor);
  }

  /** Until a request shows whom it serves, the process's only server of @hono/node-server counts as this app's. */
  expectHonoServer(): void {
    onHonoServer(this.#expect);
  }
}

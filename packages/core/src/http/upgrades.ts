import type { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import { type Writer, watchHandshake } from "./exchange/handshake.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { followRefusals, mayServe, onHonoServer } from "./hono-servers.ts";
import type { ServerAuditor } from "./server-auditor.ts";

/** A server's auditors: those that it is known to serve, and those that have yet to see their server. */
type Auditors = Record<"known" | "expecting", Set<ServerAuditor>> & { followsRefusals?: boolean };

/** Global, so that even several copies of this package wrap a server once. */
const AUDITORS = Symbol.for("sealtrail.upgrades");

function follow(auditors: ServerAuditor[], incoming: IncomingMessage, socket: Writer): void {
  const { ServerResponse } = process.getBuiltinModule("node:http");
  const followers = auditors.map((auditor) => ({
    auditor,
    begun: auditor.begun(),
    // A response that never gets the socket ends when that closes.
    exchange: new NodeExchange(incoming, new ServerResponse(incoming)),
  }));
  const requests: ReturnType<ServerAuditor["begin"]>[] = [];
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

function servedBy(server: EventEmitter, { known, expecting }: Auditors): Set<ServerAuditor> {
  return known.size === 0 && mayServe(server, expecting) ? expecting : known;
}

/** A listener would change the answers: Node and @hono/node-server decide by the number of those for upgrades. */
function wrapEmit(server: EventEmitter): Auditors {
  const auditors: Auditors = { known: new Set(), expecting: new Set() };
  // A tracer may patch the prototype later.
  const inner: Pick<EventEmitter, "emit"> = Object.hasOwn(server, "emit")
    ? { emit: server.emit }
    : Object.getPrototypeOf(server);
  server.emit = function (this: EventEmitter, name: string | symbol, ...given: unknown[]): boolean {
    if (name === "upgrade")
      follow([...servedBy(server, auditors)], given[0] as IncomingMessage, given[1] as Writer);
    return inner.emit.call(this, name, ...given);
  };
  return auditors;
}

function auditorsOf(server: EventEmitter & { [AUDITORS]?: Auditors }): Auditors {
  server[AUDITORS] ??= wrapEmit(server);
  return server[AUDITORS];
}

/** Follows the upgrades that a library such as `ws` takes from a Node server. */
export class Upgrades {
  readonly #auditor: ServerAuditor;
  /** Of the servers that it may prove to serve. Absent once the app has named its own. */
  #expected: Auditors[] | undefined = [];
  readonly #expect = (server: EventEmitter): void => {
    if (!this.#expected) return;
    const auditors = auditorsOf(server);
    this.#expected.push(auditors);
    if (!auditors.followsRefusals) followRefusals(server, () => servedBy(server, auditors));
    auditors.followsRefusals = true;
    auditors.expecting.add(this.#auditor);
  };

  constructor(auditor: ServerAuditor) {
    this.#auditor = auditor;
  }

  watch(server: EventEmitter): void {
    auditorsOf(server).known.add(this.#auditor);
  }

  /** Until a request shows whom it serves, a server of @hono/node-server may count as this app's. */
  expectHonoServer(): void {
    onHonoServer(this.#expect);
  }

  stopExpecting(): void {
    for (const { expecting } of this.#expected ?? []) expecting.delete(this.#auditor);
    this.#expected = undefined;
  }
}

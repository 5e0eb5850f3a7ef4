import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Writer } from "./exchange/handshake.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import { UpgradeExchange } from "./exchange/upgrade-exchange.ts";
import { followRefusals } from "./hono-refusals.ts";
import { onePerService, type ServerAuditor } from "./server-auditor.ts";
import {
  isOfKind,
  mayServe,
  onUnclaimedServer,
  type ServerKind,
  SOCKET_IO_REQUEST,
} from "./unclaimed-servers.ts";

/** A server's auditors: those that it is known to serve, and those that have yet to see their server. */
type Auditors = Record<"known" | "expecting", Set<ServerAuditor>> & { followsRefusals?: boolean };

/** Global, so that even several copies of this package wrap a server once. */
const AUDITORS = Symbol.for("sealtrail.upgrades");
const UPGRADE: unique symbol = Symbol.for("sealtrail.upgrade");

/** `services` are those that have begun its record. */
type Upgraded = IncomingMessage & { [UPGRADE]?: { exchange: UpgradeExchange; services: Set<unknown> } };

function follow(auditors: ServerAuditor[], incoming: Upgraded, socket: Writer): void {
  const exchange = new UpgradeExchange(incoming, socket);
  const services = new Set<unknown>();
  incoming[UPGRADE] = { exchange, services };
  // Later, since a listener may hand it to the framework, whose middleware then begins the record.
  process.nextTick(() => {
    for (const auditor of auditors) {
      if (services.has(auditor.service())) continue;
      // No handler is left to wait for once the socket has closed.
      auditor.begin(incoming, exchange).answered();
    }
  });
}

export function isFollowedUpgrade(request: Upgraded): boolean {
  return request[UPGRADE] !== undefined;
}

/** Notes that `service` records the request. For an upgrade, gives its exchange, unless `response` has the socket. */
export function takeUpgrade(
  request: Upgraded,
  response: ServerResponse | undefined,
  service: unknown,
): UpgradeExchange | undefined {
  const upgrade = request[UPGRADE];
  upgrade?.services.add(service);
  if (!upgrade || response?.socket) return undefined;
  if (response) upgrade.exchange.awaitApp(response);
  return upgrade.exchange;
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
    const incoming = given[0] as IncomingMessage;
    if (name === "upgrade") follow(onePerService(servedBy(server, auditors)), incoming, given[1] as Writer);
    // Socket.IO answers its polls ahead of the app. If one reaches the app after all, that goes on with the record.
    else if (name === "request" && SOCKET_IO_REQUEST.test(incoming.url ?? ""))
      for (const auditor of onePerService(servedBy(server, auditors)))
        auditor.begin(incoming, new NodeExchange(incoming, given[1] as ServerResponse));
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
  #kinds: readonly ServerKind[] = [];
  readonly #expect = (server: EventEmitter): void => {
    if (!this.#expected || !isOfKind(server, this.#kinds)) return;
    const auditors = auditorsOf(server);
    this.#expected.push(auditors);
    auditors.expecting.add(this.#auditor);
    if (auditors.followsRefusals || !this.#kinds.includes("hono")) return;
    auditors.followsRefusals = true;
    followRefusals(server, () => servedBy(server, auditors));
  };

  constructor(auditor: ServerAuditor) {
    this.#auditor = auditor;
  }

  watch(server: EventEmitter): void {
    auditorsOf(server).known.add(this.#auditor);
  }

  /** Until a request shows whom it serves, a server of these kinds may count as this app's. */
  expect(kinds: readonly ServerKind[]): void {
    this.#kinds = kinds;
    onUnclaimedServer(this.#expect);
  }

  stopExpecting(): void {
    for (const { expecting } of this.#expected ?? []) expecting.delete(this.#auditor);
    this.#expected = undefined;
  }
}

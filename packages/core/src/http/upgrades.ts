import type { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import { type Writer, watchHandshake } from "./exchange/handshake.ts";
import { NodeExchange } from "./exchange/node-exchange.ts";
import type { Lifecycle } from "./lifecycle.ts";

export interface UpgradeAuditor<Context> {
  /** How many requests have begun so far. */
  begun(): number;
  /** Begins a request that has no context yet. */
  begin(request: IncomingMessage, exchange: NodeExchange): Lifecycle<Context>;
}

/** Follows the upgrades that a library such as `ws` takes from a Node server, past the framework. */
export class Upgrades<Context> {
  readonly #auditor: UpgradeAuditor<Context>;
  readonly #servers: WeakSet<EventEmitter> = new WeakSet();

  constructor(auditor: UpgradeAuditor<Context>) {
    this.#auditor = auditor;
  }

  /** A server that has no listener for upgrades takes them for plain requests, so ours is never there alone. */
  watch(server: EventEmitter): void {
    if (this.#servers.has(server)) return;
    this.#servers.add(server);
    const others = (): number =>
      server.listenerCount("upgrade") - server.listenerCount("upgrade", this.#follow);
    const listen = (): void =>
      void server.off("upgrade", this.#follow).prependListener("upgrade", this.#follow);
    if (others() > 0) listen();
    server.on("newListener", (name, listener) => {
      if (name === "upgrade" && listener !== this.#follow) listen();
    });
    server.on("removeListener", (name) => {
      if (name === "upgrade" && others() === 0) server.off("upgrade", this.#follow);
    });
  }

  readonly #follow = (incoming: IncomingMessage, socket: Writer): void => {
    const begun = this.#auditor.begun();
    const { ServerResponse } = process.getBuiltinModule("node:http");
    // A response that never gets the socket ends when that closes.
    const exchange = new NodeExchange(incoming, new ServerResponse(incoming));
    let request: Lifecycle<Context> | undefined;
    let status: number | undefined;
    const end = (): void => {
      if (status !== undefined) request?.responseEnded({ isComplete: true, status, size: undefined });
    };
    watchHandshake(socket, (answer) => {
      status = answer;
      end();
    });
    process.nextTick(() => {
      // Another listener has handed it to the framework, which records it.
      if (this.#auditor.begun() !== begun) return;
      request = this.#auditor.begin(incoming, exchange);
      // No handler is left to wait for once the socket has closed.
      request.answered();
      end();
    });
  };
}

import type { IncomingMessage, ServerResponse } from "node:http";
import type { Watcher } from "./exchange.ts";
import { type Writer, watchHandshake } from "./handshake.ts";
import { NodeExchange } from "./node-exchange.ts";

/** A Node server's upgrade, which a library answers on the socket itself. */
export class UpgradeExchange extends NodeExchange {
  readonly isUpgrade: boolean = true;
  readonly #watchers: Watcher[] = [];
  #status: number | undefined;
  #awaitsApp: boolean = false;

  constructor(incoming: IncomingMessage, socket: Writer) {
    // A response that never gets the socket ends when that closes.
    super(incoming, new (process.getBuiltinModule("node:http").ServerResponse)(incoming));
    watchHandshake(socket, (status) => this.#answer(status));
  }

  override watch(watcher: Watcher): void {
    super.watch(watcher);
    this.#watchers.push(watcher);
    this.#endSoon();
  }

  /** express-ws accepts every socket and only then runs the app, which may refuse it on a stand-in `response`. */
  awaitApp(response: ServerResponse): void {
    if (this.#status !== 101 || this.#awaitsApp) return;
    this.#awaitsApp = true;
    const writer = response as Writer;
    const { end } = writer;
    writer.end = (...given): unknown => {
      this.#answer(response.statusCode);
      return end.apply(response, given);
    };
    this.incoming.socket.once("close", () => {
      for (const watcher of this.#watchers) watcher.answered();
    });
  }

  handlerStarted(): void {
    if (this.#awaitsApp) this.#answer(101);
  }

  #answer(status: number): void {
    this.#status = status;
    this.#awaitsApp = false;
    this.#endSoon();
  }

  /** Later, since the listeners of a new socket may name its user or hand it to the app. */
  #endSoon(): void {
    process.nextTick(() => {
      const status = this.#status;
      if (status === undefined || this.#awaitsApp) return;
      for (const watcher of this.#watchers)
        watcher.responseEnded({ isComplete: true, status, size: undefined });
    });
  }
}

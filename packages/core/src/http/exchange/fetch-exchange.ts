import type { Ending, Exchange, Watcher } from "./exchange.ts";
import { followBody } from "./fetch-body.ts";

/** What a runtime offers beside the `Request`. */
export interface FetchRuntime {
  peer?: string;
  waitUntil?: (work: Promise<unknown>) => void;
}

/** Takes what the runtime passes to a Fetch handler after the request. */
// biome-ignore lint/suspicious/noExplicitAny: each runtime's own objects, told apart by their fields
export function fetchRuntime(request: Request, env: any, executionContext?: any): FetchRuntime {
  const server = env?.server ?? env;
  // Each has its own place for the peer's address: Bun, Deno, a WebSocket upgrade on Node, workerd.
  const peer =
    (typeof server?.requestIP === "function" ? server.requestIP(request)?.address : undefined) ??
    env?.remoteAddr?.hostname ??
    env?.incoming?.socket?.remoteAddress ??
    ("cf" in request ? (request.headers.get("cf-connecting-ip") ?? undefined) : undefined);
  return { peer, waitUntil: executionContext?.waitUntil?.bind(executionContext) };
}

/** A `Request` of the Fetch API. The adapter passes the app's answer through `respond`, or calls `fail`. */
export class FetchExchange implements Exchange {
  readonly method: string;
  readonly url: string;
  readonly peer: string | undefined;
  readonly waitUntil: FetchRuntime["waitUntil"];
  readonly #request: Request;
  #watcher: Watcher | undefined;
  #signal: AbortSignal | undefined;
  #response: Response | undefined;
  #status: number | undefined;
  #size: number | undefined;

  constructor(request: Request, { peer, waitUntil }: FetchRuntime = {}) {
    this.method = request.method;
    this.url = request.url;
    this.peer = peer;
    this.waitUntil = waitUntil;
    this.#request = request;
  }

  header(name: string): string | undefined {
    return this.#request.headers.get(name) ?? undefined;
  }

  rawHeaders(): readonly string[] {
    const raw: string[] = [];
    for (const [name, value] of this.#request.headers) raw.push(name, value);
    return raw;
  }

  responseHeader(name: string): string | undefined {
    return this.#response?.headers.get(name) ?? undefined;
  }

  watch(watcher: Watcher): void {
    this.#watcher = watcher;
    // Deno looks out for the client's leaving only once the signal has been read.
    this.#signal = this.#request.signal;
  }

  cutOff(): Ending {
    return { isComplete: false, status: this.#status, size: this.#size };
  }

  /** Gives the response to send in place of this one. */
  async respond(given: Response): Promise<Response> {
    if (!this.#watcher) return given;
    if (this.#signal?.aborted) {
      this.#end(false);
      return given;
    }
    this.#response = given;
    this.#status = this.#isUpgraded(given) ? 101 : given.status;
    this.#size = this.#status === 101 ? undefined : 0;
    if (this.method === "HEAD" || this.#status === 101) {
      this.#end(true);
      return given;
    }
    const { response, size } = await followBody(given, {
      sent: (chunk) => {
        this.#size = (this.#size ?? 0) + Buffer.byteLength(chunk);
        this.#watcher?.answered(undefined, chunk);
      },
      ended: (isComplete) => this.#end(isComplete),
    });
    if (size === undefined) return response;
    this.#size = size;
    this.#end(true);
    return response;
  }

  /** The app gave no response, so the runtime or the framework answers with `status`. */
  fail(status: number = 500): void {
    this.#status = status;
    this.#end(true);
  }

  /** On Bun and Node the server sends the 101, and the app returns a blank response that is never sent. */
  #isUpgraded(response: Response): boolean {
    const wantsSocket = this.header("upgrade")?.toLowerCase() === "websocket";
    return wantsSocket && response.status === 200 && response.body === null;
  }

  #end(isComplete: boolean): void {
    this.#watcher?.answered();
    this.#watcher?.responseEnded({ ...this.cutOff(), isComplete });
  }
}

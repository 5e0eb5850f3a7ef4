import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { type Ending, type Exchange, hasBody, type Watcher } from "./exchange.ts";
import { type Write, type Writer, watchHandshake } from "./handshake.ts";

const HEADER_LINES = { vary: /\nvary: (.*)/i, "content-encoding": /\ncontent-encoding: (.*)/i };
const queuedBySocket = new WeakMap<Socket, Set<() => void>>();

function bytesOf(chunk: unknown, encoding: unknown): number {
  if (typeof chunk !== "string") return (chunk as Uint8Array | null | undefined)?.byteLength ?? 0;
  return Buffer.byteLength(chunk, typeof encoding === "string" ? (encoding as BufferEncoding) : undefined);
}

/** A pipelined response that still waits for its socket is told nothing when that socket closes. */
function closeWithSocket(socket: Socket, response: ServerResponse, onClose: () => void): void {
  const queued = queuedBySocket.get(socket) ?? new Set();
  if (!queuedBySocket.has(socket)) {
    queuedBySocket.set(socket, queued);
    socket.once("close", () => {
      for (const close of queued) close();
    });
  }
  queued.add(onClose);
  response.once("socket", () => queued.delete(onClose));
}

/** Whether they really are sent: a response that the gate holds back only looks so. */
export function hasSentHeaders(response: ServerResponse): boolean {
  return Reflect.get(Object.getPrototypeOf(response), "headersSent", response);
}

/** Node's request and response: HTTP/1, the HTTP/2 compatibility API, or a test's imitation of them. */
export class NodeExchange implements Exchange {
  readonly method: string;
  readonly url: string;
  readonly peer: string | undefined;
  readonly #request: IncomingMessage;
  readonly #response: ServerResponse;
  /** As it was sent. An app that answers twice changes `statusCode` afterwards. */
  #status: number | undefined;
  #size: number = 0;
  /** Whether some of what was written may not have left the process. */
  #isBackedUp: boolean = false;

  constructor(request: IncomingMessage & { originalUrl?: string }, response: ServerResponse) {
    this.method = request.method ?? "GET";
    this.url = request.originalUrl ?? request.url ?? "/";
    this.peer = request.socket?.remoteAddress;
    this.#request = request;
    this.#response = response;
  }

  get incoming(): IncomingMessage {
    return this.#request;
  }

  header(name: string): string | undefined {
    const value = this.#request.headers[name];
    return value === undefined ? undefined : String(value);
  }

  rawHeaders(): readonly string[] {
    return this.#request.rawHeaders ?? Object.entries(this.#request.headers).flat().map(String);
  }

  responseHeader(name: "vary" | "content-encoding"): string | undefined {
    const response: ServerResponse & { _header?: string | null } = this.#response;
    // Those that were given to writeHead() alone are kept only as text.
    return response.getHeader(name)?.toString() ?? HEADER_LINES[name].exec(response._header ?? "")?.[1];
  }

  watch(watcher: Watcher): void {
    const response = this.#response;
    const { socket, headers } = this.#request;
    const onClose = (): void => watcher.responseEnded(this.#ending(this.#isComplete()));
    this.#followWrites(watcher);
    if (response.closed || this.#isConnectionLost()) {
      // Later, so that a gate that has only just begun the watch is not overtaken.
      queueMicrotask(onClose);
      return;
    }
    response.on("close", onClose);
    if (response.socket === null && socket) closeWithSocket(socket, response, onClose);
    else if (headers.upgrade !== undefined && response.socket) {
      watchHandshake(response.socket as Writer, (status) => {
        if (!hasSentHeaders(response)) watcher.responseEnded({ isComplete: true, status, size: undefined });
      });
      // The socket of a refused upgrade is destroyed as soon as the refusal is out.
      response.prependListener("finish", onClose);
    }
  }

  cutOff(): Ending {
    return this.#ending(this.#response.writableFinished);
  }

  #ending(isComplete: boolean): Ending {
    const response = this.#response;
    // The status reads 200 before anything is sent.
    if (!isComplete && !hasSentHeaders(response)) return { isComplete, status: undefined, size: undefined };
    const status = this.#status ?? response.statusCode;
    const size = isComplete || !this.#isBackedUp ? this.#size : undefined;
    return { isComplete, status, size: hasBody(this.method, status) ? size : 0 };
  }

  #isConnectionLost(): boolean {
    const request = this.#request;
    return request.httpVersionMajor === 2 ? request.aborted : request.socket?.destroyed === true;
  }

  #isComplete(): boolean {
    const response = this.#response as ServerResponse & {
      _contentLength?: number;
      stream?: { rstCode: number };
    };
    if (!this.#isConnectionLost()) return response.writableEnded && !response.stream?.rstCode;
    // A client that has the whole declared length may hang up before the app calls end().
    const declared = response._contentLength ?? response.getHeader("content-length");
    return this.#size > 0 && this.#size === Number(declared) && !this.#isBackedUp;
  }

  #followWrites(watcher: Watcher): void {
    const response = this.#response;
    const writer = response as Writer;
    const { write, end } = writer;
    let hearsDrain = false;
    // Made by a call, because V8 puts a function that is assigned to a property in the old generation.
    const counting =
      (send: Write): Write =>
      (chunk, encoding, callback) => {
        // Set and not added to, because over HTTP/2 end() calls write().
        const size = this.#size + (response.writableEnded ? 0 : bytesOf(chunk, encoding));
        const result = send.call(response, chunk, encoding, callback);
        if (size > this.#size) this.#isBackedUp = send === end || result === false;
        this.#size = size;
        this.#status ??= response.statusCode;
        if (result === false && !hearsDrain) {
          hearsDrain = true;
          // Not `on`, which compression redirects to its own stream.
          response.prependListener("drain", () => {
            this.#isBackedUp = false;
          });
        }
        watcher.answered(this.#status, chunk);
        return result;
      };
    writer.write = counting(write);
    writer.end = counting(end);
  }
}

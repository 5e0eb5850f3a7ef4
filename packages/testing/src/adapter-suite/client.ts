import { once } from "node:events";
import { type ClientRequest, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

const HOST = "127.0.0.1";

export interface Sending {
  /** The suite's apps take the header `x-user` as proof of who is calling. */
  user?: string;
  headers?: Record<string, string>;
  json?: unknown;
  body?: string | Uint8Array;
}

export interface Received {
  status: number | undefined;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Speaks to one app over real sockets, and sends a request's target exactly as it is given. */
export class Client {
  readonly #port: number;

  constructor(port: number) {
    this.#port = port;
  }

  /** Takes a line such as `GET /users`. Destroy the result to hang up. */
  start(line: string, { user, headers, json, body }: Sending = {}): ClientRequest {
    const [method, path] = line.split(" ");
    const all = {
      ...(user !== undefined && { "x-user": user }),
      ...(json !== undefined && { "content-type": "application/json" }),
      ...headers,
    };
    return request({ host: HOST, port: this.#port, method, path, headers: all, agent: false })
      .on("error", () => {})
      .end(json === undefined ? body : JSON.stringify(json));
  }

  /** Resolves when the headers are in. */
  async open(line: string, sending?: Sending): Promise<IncomingMessage> {
    const [response] = await once(this.start(line, sending), "response");
    return response.on("error", () => {});
  }

  async send(line: string, sending?: Sending): Promise<Received> {
    const response = await this.open(line, sending);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** For what no HTTP client would send. */
  connect(bytes: string): ReturnType<typeof connect> {
    const socket = connect(this.#port, HOST).on("error", () => {});
    socket.write(bytes);
    return socket;
  }
}

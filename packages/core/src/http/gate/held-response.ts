import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { hasSentHeaders } from "../exchange/node-exchange.ts";
import type { GatedRequest } from "./gated-request.ts";

type Method = (...given: unknown[]) => unknown;
type Methods = Record<"writeHead" | "write" | "end" | "flushHeaders" | "setHeader" | "removeHeader", Method>;
type Holding = ServerResponse & { [HOLD]: Hold };

const HOLD = Symbol("sealtrail.hold");

// Frameworks read these to tell whether a handler has answered.
const LOOKS_SENT: PropertyDescriptorMap = {
  headersSent: {
    configurable: true,
    get(this: Holding): boolean {
      return this[HOLD].status !== undefined || hasSentHeaders(this);
    },
  },
  writableEnded: {
    configurable: true,
    get(this: Holding): boolean {
      return this[HOLD].isEnded || Reflect.get(Object.getPrototypeOf(this), "writableEnded", this);
    },
  },
};

export function setAuditHeaders(response: ServerResponse, { headers }: GatedRequest): void {
  if (hasSentHeaders(response)) return;
  for (const name in headers) {
    const value = headers[name];
    if (value !== undefined) response.setHeader(name, value);
    else if (response.hasHeader(name)) response.removeHeader(name);
  }
}

function headersSentError(): Error {
  const message = "Cannot set headers after they are sent to the client";
  return Object.assign(new Error(message), { code: "ERR_HTTP_HEADERS_SENT" });
}

/** Node refuses any other chunk at once, and the app must still get that error. */
function isWritable(chunk: unknown): boolean {
  return !chunk || typeof chunk === "string" || typeof chunk === "function" || chunk instanceof Uint8Array;
}

/** The same goes for any other status. */
function isStatus(status: unknown): boolean {
  return Number(status) >= 100 && Number(status) < 1000;
}

class Hold {
  /** Set while the app takes the headers for sent and they are not. */
  status: number | undefined;
  isEnded: boolean = false;
  readonly #response: ServerResponse;
  readonly #gated: GatedRequest;
  readonly #calls: [Method, unknown[]][] = [];
  #isReleased: boolean = false;

  constructor(response: ServerResponse, gated: GatedRequest) {
    this.#response = response;
    this.#gated = gated;
  }

  /** The methods stay wrapped afterwards, since later middleware may have wrapped them in turn. */
  install(): void {
    const methods = this.#response as unknown as Methods;
    const { writeHead, write, end, flushHeaders, setHeader, removeHeader } = methods;
    // Through a call, because V8 puts a function that is assigned to a property in the old generation.
    const via =
      (handle: (method: Method, given: unknown[]) => unknown, method: Method): Method =>
      (...given) =>
        handle.call(this, method, given);
    methods.writeHead = via(this.#writeHead, writeHead);
    methods.write = via(this.#write, write);
    methods.flushHeaders = via(this.#write, flushHeaders);
    methods.end = via(this.#end, end);
    methods.setHeader = via(this.#change, setHeader);
    methods.removeHeader = via(this.#change, removeHeader);
  }

  #change(method: Method, given: unknown[]): unknown {
    if (this.status !== undefined) throw headersSentError();
    return method.apply(this.#response, given);
  }

  #writeHead(method: Method, given: unknown[]): unknown {
    const response = this.#response;
    if (this.#isReleased || !isStatus(given[0])) return method.apply(response, given);
    if (this.isEnded) throw headersSentError();
    if (this.status !== undefined) return response;
    const [status, second, third] = given;
    if (typeof second === "string") response.statusMessage = second;
    this.#takeHeaders((typeof second === "string" ? third : (third ?? second)) as OutgoingHttpHeaders);
    response.statusCode = this.status = Number(status);
    this.#calls.push([method, [status]]);
    return response;
  }

  #takeHeaders(headers: OutgoingHttpHeaders | OutgoingHttpHeader[] | undefined): void {
    const response = this.#response;
    if (!Array.isArray(headers)) {
      for (const name in headers) response.setHeader(name, headers[name] as OutgoingHttpHeader);
      return;
    }
    const list = (Array.isArray(headers[0]) ? headers.flat() : headers) as string[];
    for (let at = 0; at < list.length; at += 2) response.removeHeader(list[at] as string);
    for (let at = 0; at < list.length; at += 2)
      response.appendHeader(list[at] as string, list[at + 1] as string);
  }

  #write(method: Method, given: unknown[]): unknown {
    if (!this.#isReleased && (this.#gated.held || this.#gated.hasWholeBody)) {
      this.#keep(method, given);
      return true;
    }
    if (!this.#isReleased) {
      this.#gated.streaming();
      this.#release();
    }
    return method.apply(this.#response, given);
  }

  #end(method: Method, given: unknown[]): unknown {
    const isRefused = !isWritable(given[0]) || !isStatus(this.status ?? this.#response.statusCode);
    if (this.#isReleased || isRefused) return method.apply(this.#response, given);
    this.isEnded = true;
    this.#keep(method, given);
    return this.#response;
  }

  #keep(method: Method, given: unknown[]): void {
    const gated = this.#gated;
    this.status ??= this.#response.statusCode;
    this.#calls.push([method, given]);
    gated.held ??= gated.answered(this.status).then(() => {
      gated.held = undefined;
      try {
        this.#release();
      } catch (error) {
        this.#response.destroy(error as Error);
      }
    });
  }

  #release(): void {
    const response = this.#response;
    response.statusCode = this.status ?? response.statusCode;
    this.#isReleased = true;
    this.status = undefined;
    this.isEnded = false;
    setAuditHeaders(response, this.#gated);
    for (const [method, given] of this.#calls.splice(0)) method.apply(response, given);
  }
}

/**
 * Keeps a Node response back from `end()` until the final observation is answered, so that its headers can
 * say `complete`. To the app it looks sent meanwhile. A response that streams is let through at once.
 */
export function holdResponse(response: ServerResponse, gated: GatedRequest): void {
  if (response.headersSent) {
    gated.streaming();
    return;
  }
  const hold = new Hold(response, gated);
  (response as Holding)[HOLD] = hold;
  Object.defineProperties(response, LOOKS_SENT);
  hold.install();
  gated.isResponseShared = true;
}

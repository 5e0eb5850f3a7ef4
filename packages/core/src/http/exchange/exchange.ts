/** How far a response got. */
export interface Ending {
  isComplete: boolean;
  /** Absent if no headers were sent. */
  status: number | undefined;
  /** Bytes of the body. Absent if it is not known how many left the process. */
  size: number | undefined;
}

export interface Watcher {
  /** The app has begun an answer, also if the client has left. Called again with each `chunk` of the body. */
  answered(status?: number, chunk?: unknown): void;
  /** May be called more than once. The first call counts. */
  responseEnded(ending: Ending): void;
}

/** A request and its response as the runtime has them, whatever the framework. */
export interface Exchange {
  readonly method: string;
  /** The request target as it was sent, or a whole URL. */
  readonly url: string;
  /** Read on arrival: a closed socket no longer knows it. */
  readonly peer: string | undefined;
  /** Node's own request, if there is one. */
  readonly incoming?: object;
  /** A library answers it on the socket, whatever response the app returns. */
  readonly isUpgrade?: boolean;
  /** Takes a name in lower case. */
  header(name: string): string | undefined;
  /** `[name, value, …]`. */
  rawHeaders(): readonly string[];
  /** One of the response's, once it has begun. Takes a name in lower case. */
  responseHeader?(name: "vary" | "content-encoding"): string | undefined;
  /** Called at most once, and only for a request that may be recorded. */
  watch(watcher: Watcher): void;
  /** A route's handler is about to run, so no middleware has refused the request. */
  handlerStarted?(): void;
  /** The ending that the response would have if it were cut off now. */
  cutOff(): Ending;
  /** Keeps a runtime that freezes after the response awake until `work` has settled. */
  waitUntil?(work: Promise<unknown>): void;
}

export function hasBody(method: string, status: number | undefined): boolean {
  return method !== "HEAD" && status !== 204 && status !== 304;
}

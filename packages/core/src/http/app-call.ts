export type CallKind = "middleware" | "handler";

interface Listener {
  /** `stopped` says that a call that was running no longer is. */
  callChanged(stopped: boolean): void;
  callPassedOn(): void;
}

/** One run of a middleware or a handler. The adapter reports what it sees of its end. */
export class AppCall {
  readonly kind: CallKind;
  /** Present if it threw, rejected or passed on an error. */
  failure: { thrown: unknown } | undefined;
  /** The same call, as another service that records this request follows it. */
  outer: AppCall | undefined;
  readonly #listener: Listener;
  #state: "executing" | "promised" | "callback" | "settled" = "executing";
  #hasPassedOn: boolean = false;
  #awaitsResponse: boolean = false;

  constructor(kind: CallKind, listener: Listener) {
    this.kind = kind;
    this.#listener = listener;
  }

  get isSettled(): boolean {
    return this.#state === "settled";
  }

  /** Whether it still has the request and is waiting for something, so that other code may run meanwhile. */
  get isWaiting(): boolean {
    return !this.#hasPassedOn && (this.#state === "promised" || this.#state === "callback");
  }

  /** Whether its promise is pending for work of its own. */
  get isWorking(): boolean {
    return this.#state === "promised" && !this.#awaitsResponse;
  }

  /** Its promise now waits for the response, which one of its callbacks may send. */
  awaitingResponse(): void {
    this.#awaitsResponse = true;
    this.outer?.awaitingResponse();
  }

  /** It has returned a promise. Call `settled` or `failed` when that ends. */
  promised(): void {
    if (this.#state === "executing") this.#state = "promised";
    this.outer?.promised();
  }

  /** Its end cannot be seen: it has returned no promise, and may go on in a callback. */
  returned(): void {
    if (this.#state !== "settled") this.#become("callback");
    this.outer?.returned();
  }

  /** It has ended. */
  settled(): void {
    this.#become("settled");
    this.outer?.settled();
  }

  /** It has ended with an error. */
  failed(thrown: unknown): void {
    this.failure ??= { thrown };
    this.#become("settled");
    this.outer?.failed(thrown);
  }

  /** It has given the request back to the router for good, as with Express's `next()`. */
  passedOn(): void {
    this.#hasPassedOn = true;
    this.#listener.callPassedOn();
    this.outer?.passedOn();
  }

  #become(state: "callback" | "settled"): void {
    const wasRunning = this.#state === "executing" || this.#state === "promised";
    this.#state = state;
    this.#listener.callChanged(wasRunning);
  }
}

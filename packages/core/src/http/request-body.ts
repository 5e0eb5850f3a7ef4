import type { Json } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";
import type { Exchange } from "./exchange/exchange.ts";

/** The redacted copy of a body that the app has parsed, taken before a handler can change it. */
export class RequestBody {
  readonly #exchange: Exchange;
  readonly #redactor: Redactor;
  #seen: unknown;
  #copy: Json | undefined;

  constructor(exchange: Exchange, redactor: Redactor) {
    this.#exchange = exchange;
    this.#redactor = redactor;
  }

  /** Just its type and size, if the app never read it. */
  get copy(): Json | undefined {
    return this.#seen === undefined ? this.#redact(undefined) : this.#copy;
  }

  /** For a promised body, gives a promise that does not wait for an upload still under way. */
  take(body: unknown): Promise<void> | undefined {
    if (body instanceof Promise) {
      return Promise.race([body, undefined]).then(
        (read) => this.take(read),
        () => {},
      );
    }
    if (body === undefined || body === this.#seen) return undefined;
    this.#seen = body;
    this.#copy = this.#redact(body);
    return undefined;
  }

  #redact(body: unknown): Json | undefined {
    const length = this.#exchange.header("content-length");
    const size = length === undefined ? undefined : Number(length);
    return this.#redactor.body(this.#exchange.header("content-type"), body, size);
  }
}

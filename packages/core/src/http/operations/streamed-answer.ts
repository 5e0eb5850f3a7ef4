import { pathOf } from "../../policy/scope.ts";
import type { Outcome } from "../../record/record.ts";
import type { Exchange } from "../exchange/exchange.ts";

/** For a library that answers 200 first, and tells of a failure outside any operation only in its stream. */
export interface StreamReader {
  /** Whether a response with this `Vary` header is the library's. */
  isOwn(vary: string): boolean;
  /** What the start of its body says, unless that is success. */
  outcomeOf(body: Buffer, encoding: string | undefined, path: string): Outcome | undefined;
}

const MAX_BYTES = 64 * 1024;

/** Those of the libraries whose adapters the app has imported. */
export const streamReaders: StreamReader[] = [];

/** The start of such a library's answer to a request that has no operation. It is never stored. */
export class StreamedAnswer {
  readonly #exchange: Exchange;
  readonly #reader: StreamReader | undefined;
  readonly #chunks: Buffer[] = [];
  #room: number = MAX_BYTES;

  /** Call it once the headers are set. */
  constructor(exchange: Exchange) {
    const vary = exchange.responseHeader?.("vary");
    this.#exchange = exchange;
    this.#reader = vary === undefined ? undefined : streamReaders.find((reader) => reader.isOwn(vary));
  }

  add(chunk: unknown): void {
    if (!this.#reader || this.#room <= 0 || !(typeof chunk === "string" || chunk instanceof Uint8Array))
      return;
    this.#chunks.push(Buffer.from(chunk.slice(0, this.#room) as string));
    this.#room -= chunk.length;
  }

  get outcome(): Outcome | undefined {
    return this.#reader?.outcomeOf(
      Buffer.concat(this.#chunks),
      this.#exchange.responseHeader?.("content-encoding"),
      pathOf(this.#exchange.url),
    );
  }
}

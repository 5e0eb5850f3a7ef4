/** A receiver that asks for a longer pause than this is tried again anyway. */
const MAX_RETRY_AFTER_MS = 600_000;

/** Reads a `Retry-After` header, in seconds or as a date. 0 if it is absent, past or malformed. */
export function parseRetryAfter(header: string | null | undefined): number {
  const value = header?.trim() ?? "";
  return Math.max((/^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0, 0);
}

/** Exponential backoff with jitter, so that processes that failed together do not retry together. */
export class Backoff {
  readonly #firstMs: number;
  readonly #maxMs: number;
  #ceilingMs: number = 0;

  constructor(firstMs: number, maxMs: number) {
    this.#firstMs = firstMs;
    this.#maxMs = maxMs;
  }

  /** The pause after one more failure: half to all of a ceiling that doubles, and at least `retryAfterMs`. */
  next(retryAfterMs: number = 0): number {
    this.#ceilingMs = Math.min(this.#ceilingMs * 2 || this.#firstMs, this.#maxMs);
    return Math.max(this.#ceilingMs * (1 - Math.random() / 2), Math.min(retryAfterMs, MAX_RETRY_AFTER_MS));
  }

  reset(): void {
    this.#ceilingMs = 0;
  }
}

/** How many records to send at once. Halving finds a refused record, and gets under a limit on a body's size. */
export class BatchLimit {
  readonly #max: number;
  #size: number;
  #hasJustFailed: boolean = false;

  constructor(max: number) {
    this.#max = max;
    this.#size = max;
  }

  get size(): number {
    return this.#size;
  }

  /** After a batch of `sent` records was refused. */
  halve(sent: number): void {
    this.#size = Math.max(Math.ceil(sent / 2), 1);
    this.#hasJustFailed = true;
  }

  /** After a batch was accepted. The first success leaves the size, as the refused record is in the other half. */
  grow(): void {
    if (!this.#hasJustFailed) this.#size = Math.min(this.#size * 2, this.#max);
    this.#hasJustFailed = false;
  }
}

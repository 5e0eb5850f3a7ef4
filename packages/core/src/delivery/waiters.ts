import type { AuditError } from "../base/errors.ts";

/** Longer than one attempt, so that a sink that hangs once and then works is waited for. */
export const STALLED_AFTER_MS = 8000;

export interface WaitOptions {
  /** Waits through failed attempts. Otherwise the first one rejects. */
  retry: boolean;
  /** Keeps the process alive, and so rejects when delivery stalls. Otherwise the caller needs its own deadline. */
  keepAlive: boolean;
}

export const UNTIL_STORED: WaitOptions = { retry: true, keepAlive: true };

interface Waiter {
  serial: number;
  options: WaitOptions;
  promise: Promise<void>;
  resolve(): void;
  reject(error: AuditError): void;
}

/** Callers who wait for a batch to be stored. They wait for as long as delivery makes progress. */
export class Waiters {
  readonly #stalledError: () => AuditError;
  #waiters: Waiter[] = [];
  #stored: number = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(stalledError: () => AuditError) {
    this.#stalledError = stalledError;
  }

  get any(): boolean {
    return this.#waiters.length > 0;
  }

  isStored(serial: number): boolean {
    return serial <= this.#stored;
  }

  /** For a batch that is not stored yet. Callers in a row who wait for the same one share a promise. */
  wait(serial: number, options: WaitOptions): Promise<void> {
    const last = this.#waiters.at(-1);
    if (last?.serial === serial && last.options === options) return last.promise;
    if (options.keepAlive) {
      this.#timer ??= setTimeout(() => this.#reject(keepsAlive, this.#stalledError()), STALLED_AFTER_MS);
    }
    const waiter = { serial, options } as Waiter;
    waiter.promise = new Promise((resolve, reject) => Object.assign(waiter, { resolve, reject }));
    this.#waiters.push(waiter);
    return waiter.promise;
  }

  /** Also to be called when only a part of the next batch is stored, which is progress too. */
  stored(serial: number): void {
    this.#stored = serial;
    for (const { resolve } of this.#remove((waiter) => waiter.serial <= serial)) resolve();
    this.#timer?.refresh();
  }

  failed(error: AuditError): void {
    this.#reject(({ options }) => !options.retry, error);
  }

  rejectAll(error: AuditError): void {
    this.#reject(() => true, error);
  }

  #reject(isDone: (waiter: Waiter) => boolean, error: AuditError): void {
    for (const { reject } of this.#remove(isDone)) reject(error);
  }

  #remove(isDone: (waiter: Waiter) => boolean): Waiter[] {
    const done = this.#waiters.filter(isDone);
    this.#waiters = this.#waiters.filter((waiter) => !isDone(waiter));
    if (!this.#waiters.some(keepsAlive)) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    return done;
  }
}

function keepsAlive({ options }: Waiter): boolean {
  return options.keepAlive;
}

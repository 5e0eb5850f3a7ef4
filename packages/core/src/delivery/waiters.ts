import type { AuditError } from "../errors.ts";

/** Longer than one attempt, so that a sink that hangs once and then works is waited for. */
const STALLED_AFTER_MS = 8000;

/**
 * A `patient` caller waits through retries, and a `hasty` one until an attempt fails. One in the
 * `background` is patient, but does not keep the process alive.
 */
export type Patience = "patient" | "hasty" | "background";

interface Waiter {
  serial: number;
  patience: Patience;
  resolve(): void;
  reject(error: AuditError): void;
}

/** Callers who wait for a parcel to be stored. They wait for as long as delivery makes progress. */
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

  wait(serial: number, patience: Patience): Promise<void> {
    if (this.isStored(serial)) return Promise.resolve();
    this.#timer ??= setTimeout(() => this.rejectAll(this.#stalledError()), STALLED_AFTER_MS).unref();
    if (patience !== "background") this.#timer.ref();
    return new Promise((resolve, reject) => this.#waiters.push({ serial, patience, resolve, reject }));
  }

  stored(serial: number): void {
    this.#stored = serial;
    for (const { resolve } of this.#remove((waiter) => waiter.serial <= serial)) resolve();
    this.#timer?.refresh();
  }

  failed(error: AuditError): void {
    for (const { reject } of this.#remove(({ patience }) => patience === "hasty")) reject(error);
  }

  rejectAll(error: AuditError): void {
    for (const { reject } of this.#remove(() => true)) reject(error);
  }

  #remove(isDone: (waiter: Waiter) => boolean): Waiter[] {
    const done = this.#waiters.filter(isDone);
    this.#waiters = this.#waiters.filter((waiter) => !isDone(waiter));
    if (!this.any) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    return done;
  }
}

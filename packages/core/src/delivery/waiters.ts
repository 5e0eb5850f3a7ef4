import type { AuditError } from "../base/errors.ts";

/** Longer than one attempt, so that a sink that hangs once and then works is waited for. */
export const STALLED_AFTER_MS = 8000;

/**
 * A `patient` caller waits through retries, and a `hasty` one until an attempt fails. One in the
 * `background` has a deadline of its own, and neither gives up nor keeps the process alive.
 */
export type Patience = "patient" | "hasty" | "background";

interface Waiter {
  serial: number;
  patience: Patience;
  promise: Promise<void>;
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

  /** For a parcel that is not stored yet. Callers in a row who wait for the same one share a promise. */
  wait(serial: number, patience: Patience): Promise<void> {
    const last = this.#waiters.at(-1);
    if (last?.serial === serial && last.patience === patience) return last.promise;
    if (patience !== "background") {
      this.#timer ??= setTimeout(() => this.#reject(isInForeground, this.#stalledError()), STALLED_AFTER_MS);
    }
    const waiter = { serial, patience } as Waiter;
    waiter.promise = new Promise((resolve, reject) => Object.assign(waiter, { resolve, reject }));
    this.#waiters.push(waiter);
    return waiter.promise;
  }

  stored(serial: number): void {
    this.#stored = serial;
    for (const { resolve } of this.#remove((waiter) => waiter.serial <= serial)) resolve();
    this.#timer?.refresh();
  }

  failed(error: AuditError): void {
    this.#reject(({ patience }) => patience === "hasty", error);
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
    if (!this.#waiters.some(isInForeground)) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    return done;
  }
}

function isInForeground({ patience }: Waiter): boolean {
  return patience !== "background";
}

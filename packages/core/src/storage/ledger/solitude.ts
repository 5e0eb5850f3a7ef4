const FIRST_STREAK = 8;
const LONGEST_STREAK = 1024;
/** A connection that has rested may have died unseen, which only a transaction that asks first survives. */
const BUSY_MS = 250;

/** Judges whether this process is the only writer of its chains, and busy enough to gain by that. */
export class Solitude {
  #streak: number = 0;
  #needed: number = FIRST_STREAK;
  #lastAt: number = 0;

  get isLikely(): boolean {
    return this.#streak >= this.#needed && Math.abs(Date.now() - this.#lastAt) < BUSY_MS;
  }

  /** After each transaction. One that failed was disturbed. */
  observe(wasUndisturbed: boolean): void {
    this.#streak = wasUndisturbed ? this.#streak + 1 : 0;
    this.#lastAt = Date.now();
  }

  /** Each wrong guess costs a transaction, so the next waits longer. */
  disprove(): void {
    this.#needed = Math.min(2 * this.#needed, LONGEST_STREAK);
  }
}

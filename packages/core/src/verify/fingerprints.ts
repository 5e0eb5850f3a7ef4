import { hash, randomBytes } from "node:crypto";

const BLOCK = 128;

/**
 * Remembers which hash each number of a chain had, in four bytes, to tell a repeated line from a second record.
 * The salt is secret and new each time, so a forger cannot search for a match.
 */
export class Fingerprints {
  readonly #salt: string = randomBytes(16).toString("hex");
  readonly #blocks: Map<number, Uint32Array> = new Map();

  /** `undefined` if the number has not been seen. */
  matches(seq: number, recordHash: string): boolean | undefined {
    const known = this.#blocks.get(Math.floor(seq / BLOCK))?.[seq % BLOCK];
    return known ? known === this.#of(recordHash) : undefined;
  }

  remember(seq: number, recordHash: string): void {
    const block = this.#blocks.get(Math.floor(seq / BLOCK)) ?? new Uint32Array(BLOCK);
    block[seq % BLOCK] = this.#of(recordHash);
    this.#blocks.set(Math.floor(seq / BLOCK), block);
  }

  #of(recordHash: string): number {
    return Number.parseInt(hash("sha256", this.#salt + recordHash).slice(0, 8), 16) || 1;
  }
}

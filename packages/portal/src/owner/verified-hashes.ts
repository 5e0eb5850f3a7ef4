import type { Position } from "../protocol.ts";

const BYTES = 16;
const PER_BLOCK = 4096;

/** Half of each hash that a verification checked: enough to know the record again, at 16 MB a million. */
export class VerifiedHashes {
  readonly #blocks: Map<string, Buffer> = new Map();

  add(position: Position, hash: string): void {
    const key = blockOf(position);
    const block = this.#blocks.get(key) ?? Buffer.alloc(BYTES * PER_BLOCK);
    this.#blocks.set(key, block);
    block.write(hash, offsetOf(position), BYTES, "hex");
  }

  has(position: Position, hash: string): boolean {
    const offset = offsetOf(position);
    return (
      this.#blocks.get(blockOf(position))?.toString("hex", offset, offset + BYTES) ===
      hash.slice(0, 2 * BYTES)
    );
  }
}

function blockOf({ chain, seq }: Position): string {
  return `${Math.floor(seq / PER_BLOCK)} ${chain}`;
}

function offsetOf({ seq }: Position): number {
  return (Math.abs(seq) % PER_BLOCK) * BYTES;
}

const LEAST_BYTES = 32_768;

/** Gathers a COPY's rows. pg uses a row's buffer again, and an object for each would grow the app's heap. */
export class CopiedData {
  #buffer: Buffer = Buffer.alloc(0);
  #length: number = 0;

  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  add(chunk: Buffer): void {
    const length = this.#length + chunk.length;
    if (length > this.#buffer.length)
      this.#buffer = Buffer.concat([this.bytes], Math.max(3 * length, LEAST_BYTES));
    this.#buffer.set(chunk, this.#length);
    this.#length = length;
  }
}

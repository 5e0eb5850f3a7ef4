const LEAST_BYTES = 32_768;
const MOST_KEPT_BYTES = 4 * 2 ** 20;

/** Used again, since a long scan would otherwise discard enough buffers to set off full collections of the app's heap. */
const spare: Buffer[] = [];

/** Gathers a COPY's rows. pg uses a row's buffer again, and an object for each would grow the app's heap. */
export class CopiedData {
  #buffer: Buffer | undefined;
  #length: number = 0;

  add(chunk: Buffer): void {
    const length = this.#length + chunk.length;
    this.#buffer ??= spare.pop() ?? Buffer.alloc(LEAST_BYTES);
    if (length > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * length);
    this.#buffer.set(chunk, this.#length);
    this.#length = length;
  }

  /** Ends the gathering. The result shares its memory with nothing. */
  take(): Uint8Array<ArrayBuffer> {
    const buffer = this.#buffer as Buffer;
    if (buffer.length <= MOST_KEPT_BYTES) spare.push(buffer);
    return new Uint8Array(buffer.subarray(0, this.#length));
  }
}

/**
 * A promise that starts only when somebody waits for it. Ignored, it costs nothing and cannot be an
 * unhandled rejection; awaited, it can ask for its record to be committed at once.
 */
export class Receipt implements Promise<void> {
  readonly #start: () => Promise<void>;
  #promise: Promise<void> | undefined;

  constructor(start: () => Promise<void>) {
    this.#start = start;
  }

  static rejected(error: Error): Receipt {
    return new Receipt(() => Promise.reject(error));
  }

  get [Symbol.toStringTag](): string {
    return "Promise";
  }

  // biome-ignore lint/suspicious/noThenProperty: being awaited is what it is for
  then<Done = void, Failed = never>(
    onStored?: ((value: undefined) => Done | PromiseLike<Done>) | null,
    onFailed?: ((reason: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Done | Failed> {
    this.#promise ??= this.#start();
    return (this.#promise as Promise<undefined>).then(onStored, onFailed);
  }

  catch<Failed = never>(
    onFailed?: ((reason: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Failed> {
    return this.then(undefined, onFailed) as Promise<Failed>;
  }

  finally(onSettled?: (() => void) | null): Promise<void> {
    return this.then().finally(onSettled);
  }
}

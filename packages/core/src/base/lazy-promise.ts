/**
 * A promise that starts only when somebody waits for it, and anew each time. Ignored, it costs nothing and
 * cannot be an unhandled rejection; awaited, it can ask for its record to be committed at once.
 */
export class LazyPromise implements Promise<void> {
  readonly #start: () => Promise<void>;

  constructor(start: () => Promise<void>) {
    this.#start = start;
  }

  static rejected(makeError: () => Error): LazyPromise {
    return new LazyPromise(() => Promise.reject(makeError()));
  }

  get [Symbol.toStringTag](): string {
    return "Promise";
  }

  // biome-ignore lint/suspicious/noThenProperty: being awaited is what it is for
  then<Done = void, Failed = never>(
    onStored?: ((value: undefined) => Done | PromiseLike<Done>) | null,
    onFailed?: ((reason: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Done | Failed> {
    return (this.#start() as Promise<undefined>).then(onStored, onFailed);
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

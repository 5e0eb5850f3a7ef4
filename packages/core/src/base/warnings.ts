/** pino and the console both fit. It is called with one line of text. */
export interface Logger {
  warn(message: string): unknown;
}

const MAX_REMEMBERED = 200;

/** Says each thing once, so that a fault that every request meets does not flood the log. */
export class Warnings {
  readonly #logger: Logger;
  readonly #said: Set<string> = new Set();

  constructor(logger: Logger = console) {
    this.#logger = logger;
  }

  readonly warn = (message: string, key: string = message): void => {
    if (this.#said.has(key)) return;
    if (this.#said.size >= MAX_REMEMBERED) this.#said.clear();
    this.#said.add(key);
    // A logger that throws or rejects must not break a request.
    this.#say(`[sealtrail] ${message.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")}`).catch(() => {});
  };

  /** After a recovery, the same fault is news again. */
  forget(): void {
    this.#said.clear();
  }

  async #say(line: string): Promise<void> {
    await this.#logger.warn(line);
  }
}

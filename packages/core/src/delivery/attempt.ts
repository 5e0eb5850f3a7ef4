import { AuditError, messageOf, writeFailed } from "../base/errors.ts";
import type { Committed } from "../ports/store.ts";

export const ATTEMPT_TIMEOUT_MS = 5000;

/** One try at a commit, which always ends: with the store's answer, or with the error to report. */
export class Attempt {
  readonly #timer: NodeJS.Timeout;
  #onEnd: ((result: Committed | AuditError) => void) | undefined;
  #controller: AbortController | undefined;

  constructor(onEnd: (result: Committed | AuditError) => void) {
    this.#onEnd = onEnd;
    // A sink that is really at work keeps the process alive by itself.
    this.#timer = setTimeout(() => {
      const message = `The audit store did not answer within ${ATTEMPT_TIMEOUT_MS / 1000} s.`;
      this.abort(writeFailed(message, { reason: "timeout" }));
    }, ATTEMPT_TIMEOUT_MS).unref();
  }

  /** Made when first asked for: it is slow to create, and stores do not use it. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  run(commit: () => Promise<Committed>): void {
    const fail = (cause: unknown): void =>
      this.end(
        cause instanceof AuditError
          ? cause
          : writeFailed(`The audit store failed: ${messageOf(cause)}`, { cause }),
      );
    try {
      commit().then((committed) => this.end(committed), fail);
    } catch (cause) {
      queueMicrotask(() => fail(cause));
    }
  }

  abort(reason: AuditError): void {
    this.#controller?.abort(reason);
    this.end(reason);
  }

  /** Unlike `abort`, it leaves the signal alone. Only the first result counts. */
  end(result: Committed | AuditError): void {
    const onEnd = this.#onEnd;
    this.#onEnd = undefined;
    clearTimeout(this.#timer);
    onEnd?.(result);
  }
}

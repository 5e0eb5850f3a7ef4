import { Warnings } from "../../base/warnings.ts";
import type { Exchange } from "../exchange/exchange.ts";
import { type GatePolicy, REFUSED } from "../gate/gate-policy.ts";
import { PROBLEMS } from "../gate/headers.ts";
import { auditStorage } from "../handler-context.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { RequestAudit } from "../request-audit.ts";
import { actionOf, Operation, type OperationCall } from "./operation.ts";
import { type StreamReader, streamReaders } from "./streamed-answer.ts";

/** Reports the end of an operation's stream. The first call counts, and the result never rejects. */
export interface EndStream {
  completed(): unknown;
  failed(thrown: unknown): unknown;
  /** Its reader has left. */
  cancelled(): unknown;
}

/** What only a library such as tRPC knows of its operations. */
export interface Library {
  /** The line that puts a request's audit into the library's context, shown if none is found. */
  example: string;
  /** The error to throw in place of running an operation that a gate has refused. */
  refusal(status: 401 | 503, message: string): Error;
  /** The app's own error, if the library has wrapped it. */
  unwrap?(thrown: unknown): unknown;
  /** If `result` is a stream, gives one to use in its place, which reports to `end`. */
  follow(result: unknown, end: EndStream, call: OperationCall, request: Pick<Exchange, "header">): unknown;
  stream?: StreamReader;
}

interface Holder {
  audit?: unknown;
  req?: Holder;
  request?: Holder;
}

function requestOf(context: unknown): Lifecycle<unknown> | undefined {
  const { audit, req, request }: Holder = Object(context);
  const found = [audit, req?.audit, request?.audit, auditStorage.getStore()].find(
    (each) => each instanceof RequestAudit,
  );
  return found && RequestAudit.lifecycleOf(found);
}

/** Records the operations of one library, beneath the requests that an HTTP adapter records. */
export class OperationAuditor {
  readonly #library: Library;
  readonly #running: WeakMap<object, Operation> = new WeakMap();
  /** With no request there is no service, and so no logger but the console. */
  readonly #warnings: Warnings = new Warnings();

  constructor(library: Library) {
    this.#library = library;
    if (library.stream) streamReaders.push(library.stream);
  }

  /** Runs `work` as an operation, or as part of the one that has the same key. With a gate, only once anchored. */
  async run<Context>(
    call: OperationCall<Context>,
    work: () => unknown,
    gate?: GatePolicy<Context>,
  ): Promise<unknown> {
    const running = this.#running.get(call.key);
    if (running) return this.#dispatch(running, call, work, gate);
    const request = this.#requestOf(call, gate !== undefined);
    if (!request) return gate ? this.#refuse(503) : work();

    const operation = new Operation(request, call);
    this.#running.set(call.key, operation);
    const perform = async (): Promise<unknown> => {
      const end: EndStream = {
        completed: () => operation.end("success"),
        failed: (thrown) => operation.fail(this.#library.unwrap?.(thrown) ?? thrown),
        cancelled: () => operation.end("aborted"),
      };
      try {
        if (request.setup.options.recordRequestBody) await operation.takeInput(call);
        const result = await this.#dispatch(operation, call, work, gate);
        const stream = this.#library.follow(result, end, call, request.exchange);
        if (stream) operation.isStreaming = true;
        else await end.completed();
        return stream ?? result;
      } catch (thrown) {
        await end.failed(thrown);
        throw thrown;
      } finally {
        this.#running.delete(call.key);
      }
    };
    const performed = perform();
    request.waitFor(performed.catch(() => {}));
    return performed;
  }

  /** Records a call that failed outside any operation, such as one that the library found invalid. */
  reject(call: Omit<OperationCall, "key">, thrown: unknown): void {
    const request = this.#requestOf(call, false);
    if (request) new Operation(request, call).fail(this.#library.unwrap?.(thrown) ?? thrown);
  }

  /** Whether the call's request already has an operation of that type and name. */
  hasSeen(call: Omit<OperationCall, "key">): boolean {
    return requestOf(call.context)?.operations?.actions.has(actionOf(call)) === true;
  }

  async #dispatch<Context>(
    operation: Operation,
    call: OperationCall<Context>,
    work: () => unknown,
    gate: GatePolicy<Context> | undefined,
  ): Promise<unknown> {
    const refused = gate && (await operation.admit(gate, call.context));
    return refused ? this.#refuse(refused) : work();
  }

  #refuse(status: 401 | 503): never {
    throw this.#library.refusal(status, PROBLEMS[status].detail);
  }

  #requestOf({ context }: Pick<OperationCall, "context">, isGated: boolean): Lifecycle<unknown> | undefined {
    const request = requestOf(context);
    if (request) return request;
    this.#warnings.warn(
      `${isGated ? REFUSED : "An operation was not recorded."} Its context has no audited request. ` +
        `Mount the adapter for your server, and pass its audit on, as in: ${this.#library.example}`,
    );
    return undefined;
  }
}

/** Passes an async iterable's items on through `map`, unbuffered, and reports its end. Gives `undefined` for anything else. */
export function followIterable(
  source: unknown,
  end: EndStream,
  map: (item: unknown) => unknown = (item) => item,
): AsyncIterableIterator<unknown> | undefined {
  if (typeof Object(source)[Symbol.asyncIterator] !== "function") return undefined;
  const iterator = (source as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  // Not a generator, whose return() would wait behind a next() that may never settle.
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      try {
        const step = await iterator.next();
        if (!step.done) return { done: false, value: map(step.value) };
        await end.completed();
        return step;
      } catch (thrown) {
        await end.failed(thrown);
        throw thrown;
      }
    },
    async return(value) {
      end.cancelled();
      return (await iterator.return?.(value)) ?? { done: true, value };
    },
  };
}

import { Worker } from "node:worker_threads";
import { AuditError, messageOf, writeFailed } from "../../base/errors.ts";
import { type Call, DONE, type Reply, type WorkerSetup } from "./protocol.ts";
import workerSource from "./worker.ts?bundle";

const BLOCKING_TIMEOUT_MS = 5000;
/**
 * A worker holds one page or batch at a time. Left alone, V8 would give its garbage 100 MB or more. Below 2 GB, it
 * collects the old generation sooner.
 */
const LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };
/** A batch then seldom survives a scavenge. */
const WRITER_LIMITS = { ...LIMITS, maxYoungGenerationSizeMb: 24 };

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const running: Set<Thread> = new Set();

/** The optional driver aborts the process if its thread is ended in the middle of a call. */
function finishCalls(): void {
  for (const thread of running) if (thread.backlog > 0) thread.callNow("wait");
}

/** A worker that starts when it is needed, again after a crash, and keeps the process alive only while it works. */
export class Thread {
  readonly #setup: () => WorkerSetup;
  readonly #pending: Pending[] = [];
  #worker: Worker | undefined;

  constructor(setup: () => WorkerSetup) {
    this.#setup = setup;
  }

  /** How many calls are still to be answered. */
  get backlog(): number {
    return this.#pending.length;
  }

  /** The buffers in `transfer` move to the thread, and are empty here afterwards. */
  call<Result>(method: string, args: unknown[] = [], transfer: ArrayBuffer[] = []): Promise<Result> {
    return new Promise<unknown>((resolve, reject) => {
      const worker = this.#worker ?? this.#start();
      worker.postMessage({ method, args } satisfies Call, transfer);
      if (this.#pending.push({ resolve, reject }) === 1) worker.ref();
    }) as Promise<Result>;
  }

  /** Blocks until the call is done, for a process whose event loop will not turn again. */
  callNow(method: string, args: unknown[] = []): boolean {
    const signal = new Int32Array(new SharedArrayBuffer(4));
    (this.#worker ?? this.#start()).postMessage({ method, args, signal } satisfies Call);
    Atomics.wait(signal, 0, 0, BLOCKING_TIMEOUT_MS);
    return Atomics.load(signal, 0) === DONE;
  }

  async stop(): Promise<void> {
    if (this.#worker) await this.call("close").catch(() => {});
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const setup = this.#setup();
    // The app's own flags and preloads, such as an APM agent or a loader, have no business in here.
    const worker = new Worker(workerSource, {
      eval: true,
      workerData: setup,
      resourceLimits: setup.writer ? WRITER_LIMITS : LIMITS,
      execArgv: [],
      // Node 22 calls SQLite experimental, and Deno refuses the flag that would quiet it.
      env: { NODE_NO_WARNINGS: "1" },
      name: "sealtrail",
    });
    let crash: unknown = "it was stopped";
    worker.on("message", ({ result, error }: Reply) => {
      const pending = this.#pending.shift();
      if (this.#pending.length === 0) worker.unref();
      if (error) pending?.reject(new AuditError(error.code, error.message, { reason: error.reason }));
      else pending?.resolve(result);
    });
    worker.on("error", (error) => {
      crash = error;
    });
    if (running.add(this).size === 1) process.on("exit", finishCalls);
    worker.on("exit", () => {
      if (running.delete(this) && running.size === 0) process.off("exit", finishCalls);
      this.#worker = undefined;
      const message = `The audit store's worker thread crashed (${messageOf(crash)}). A new one takes over.`;
      for (const { reject } of this.#pending.splice(0))
        reject(writeFailed(message, { reason: "worker_crashed" }));
    });
    worker.unref();
    this.#worker = worker;
    return worker;
  }
}

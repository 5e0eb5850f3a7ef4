import { invalidInput, messageOf, notAvailable } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { chainType } from "../format/chains.ts";
import type { Instruments } from "../metrics/instruments.ts";
import type { Trail } from "../trail/trail.ts";
import { Courier, type Progress, type Stretch } from "./courier.ts";
import { type ForwardOptions, type ForwardSettings, forwardSchema, type Skip } from "./options.ts";
import { Receiver, Setback } from "./receiver.ts";

const POLL_MS = 1000;
const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;
const MAX_RETRY_AFTER_MS = 3_600_000;

export interface Forwarder {
  /** How many stored records it has yet to deal with. */
  lag(): Promise<number>;
  /** Resolves once every earlier record is delivered or reported. It waits through an outage. */
  caughtUp(signal?: AbortSignal): Promise<void>;
  /** Gives up a request in flight; the next forwarder of this name sends it again. */
  stop(): Promise<void>;
}

export interface ForwardHooks {
  /** `key` differs whenever the message is news. */
  warn(message: string, key: string): void;
  instruments?: Pick<Instruments, "forwardLag" | "forwardSkipped">;
  /** Stores what is queued, so that `caughtUp` covers it. */
  flush?(): Promise<void>;
  /** The cursor has moved. */
  onProgress?(): void;
}

interface Waiter {
  resolve(): void;
  reject(reason: unknown): void;
}

function lagOf(stretches: readonly Stretch[]): number {
  return stretches.reduce((lag, { seq, end }) => lag + Math.max(end - seq, 0), 0);
}

function describeSkip({ reason, chain, first_seq, last_seq, count, status }: Skip): string {
  const which =
    first_seq === last_seq ? `record ${first_seq}` : `${count} of the records ${first_seq} to ${last_seq}`;
  const why = {
    rejected: `rejected by the receiver (${status})`,
    pruned: "pruned before it could send them",
    missing: "missing from the store. Run `sealtrail verify`",
  };
  return `skipped ${which} of ${chain}: ${why[reason]}.`;
}

class Follower implements Forwarder {
  readonly #trail: Trail;
  readonly #settings: ForwardSettings;
  readonly #hooks: ForwardHooks;
  readonly #courier: Courier;
  readonly #stopping: AbortController = new AbortController();
  readonly #waiters: Set<Waiter> = new Set();
  readonly #running: Promise<void>;
  /** Delivered, and not yet in the store's cursor. Nothing more is sent until it is. */
  #unsaved: Stretch | undefined;
  #failures: number = 0;
  #lastFault: string | undefined;
  #warnings: number = 0;
  #pause: { timer: NodeJS.Timeout; isIdle: boolean; end(): void } | undefined;

  constructor(trail: Trail, settings: ForwardSettings, hooks: ForwardHooks) {
    this.#trail = trail;
    this.#settings = settings;
    this.#hooks = hooks;
    this.#courier = new Courier(trail, new Receiver(settings, this.#stopping.signal), settings.batchSize);
    this.#running = this.#run();
  }

  async lag(): Promise<number> {
    return lagOf(await this.#look());
  }

  async caughtUp(signal?: AbortSignal): Promise<void> {
    await this.#hooks.flush?.();
    this.#stopping.signal.throwIfAborted();
    signal?.throwIfAborted();
    let waiter: Waiter;
    const abort = (): void => waiter.reject(signal?.reason);
    await new Promise<void>((resolve, reject) => {
      waiter = { resolve, reject };
      this.#waiters.add(waiter);
      signal?.addEventListener("abort", abort);
      if (this.#pause?.isIdle) this.#pause.end();
      this.#pause?.timer.ref();
    }).finally(() => {
      this.#waiters.delete(waiter);
      signal?.removeEventListener("abort", abort);
      if (this.#waiters.size === 0) this.#pause?.timer.unref();
    });
  }

  stop(): Promise<void> {
    this.#stopping.abort(notAvailable(`The forwarder "${this.#settings.name}" was stopped.`));
    for (const { reject } of this.#waiters) reject(this.#stopping.signal.reason);
    this.#pause?.end();
    return this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      const served = [...this.#waiters];
      try {
        await this.#catchUp();
        for (const waiter of served) {
          waiter.resolve();
          this.#waiters.delete(waiter);
        }
        if (this.#waiters.size === 0) await this.#wait(POLL_MS, true);
      } catch (error) {
        if (!signal.aborted) await this.#wait(this.#backOff(error), false);
      }
    }
    this.#hooks.instruments?.forwardLag.delete(this.#settings.name);
  }

  /** The cursor is read anew each time, so that processes that share a name mostly share the work. */
  async #look(): Promise<Stretch[]> {
    const cursor = await this.#trail.cursor(this.#settings.name);
    return (await this.#trail.chains())
      .filter(({ chain }) => this.#settings.executions || chainType(chain) !== "execution")
      .map(({ chain, last_seq }) => ({ chain, seq: cursor.get(chain) ?? 0, end: last_seq }));
  }

  /** Chains take turns, so that a busy one holds up no other. */
  async #catchUp(): Promise<void> {
    await this.#save();
    const stretches = await this.#look();
    for (const stretch of stretches.filter(({ seq, end }) => seq > end)) {
      this.#warn(`is past the end of ${stretch.chain}, and sends it again. Run \`sealtrail verify\`.`);
      await this.#move(stretch, { seq: 0 });
    }
    for (;;) {
      this.#hooks.instruments?.forwardLag.set(this.#settings.name, lagOf(stretches));
      const behind = stretches.filter(({ seq, end }) => seq < end);
      if (behind.length === 0) return this.#noteRecovery();
      for (const stretch of behind) {
        const progress = await this.#courier.advance(stretch, stretches);
        if (progress.seq === stretch.seq) continue;
        await this.#move(stretch, progress);
        this.#noteRecovery();
      }
    }
  }

  async #move(stretch: Stretch, { seq, skip }: Progress): Promise<void> {
    if (skip) await this.#report({ name: this.#settings.name, chain: stretch.chain, ...skip });
    stretch.seq = seq;
    this.#unsaved = stretch;
    await this.#save();
    this.#hooks.onProgress?.();
  }

  async #save(): Promise<void> {
    if (this.#unsaved)
      await this.#trail.saveCursor(this.#settings.name, this.#unsaved.chain, this.#unsaved.seq);
    this.#unsaved = undefined;
  }

  async #report(skip: Skip): Promise<void> {
    try {
      await this.#settings.onSkip?.(skip);
    } catch {
      // The app's message may hold a credential.
      throw new Setback(`onSkip threw for record ${skip.first_seq} of ${skip.chain}.`);
    }
    this.#warn(describeSkip(skip));
    this.#hooks.instruments?.forwardSkipped(skip.name, skip.reason, skip.count);
  }

  /** Reports a fault when it begins or changes, and says how long to wait. */
  #backOff(error: unknown): number {
    const fault = messageOf(error);
    if (fault !== this.#lastFault) this.#warn(`is held up. ${fault} It skips nothing, and tries again.`);
    this.#lastFault = fault;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, MAX_BACKOFF_MS);
    const asked = error instanceof Setback ? Math.min(error.retryAfterMs, MAX_RETRY_AFTER_MS) : 0;
    return Math.max(backoff * (0.5 + Math.random() / 2), asked);
  }

  #noteRecovery(): void {
    if (this.#lastFault !== undefined) this.#warn("works again.");
    this.#lastFault = undefined;
    this.#failures = 0;
  }

  #warn(news: string): void {
    const { name } = this.#settings;
    this.#hooks.warn(`The forwarder "${name}" ${news}`, `forward ${name} ${this.#warnings++} ${news}`);
  }

  /** It keeps the process alive only while someone waits for it to catch up. */
  async #wait(milliseconds: number, isIdle: boolean): Promise<void> {
    if (this.#stopping.signal.aborted) return;
    await new Promise<void>((end) => {
      this.#pause = { timer: setTimeout(end, milliseconds), isIdle, end };
      if (this.#waiters.size === 0) this.#pause.timer.unref();
    });
    clearTimeout(this.#pause?.timer);
    this.#pause = undefined;
  }
}

/** Follows a store from a named cursor, and posts its records at least once and in chain order. */
export function startForwarding(trail: Trail, options: ForwardOptions, hooks: ForwardHooks): Forwarder {
  const settings = parseInput("forward options", forwardSchema, options);
  const lags = hooks.instruments?.forwardLag;
  // Two destinations on one cursor would each get only some of the records.
  if (lags?.has(settings.name))
    throw invalidInput(`Invalid forward options. name: a forwarder "${settings.name}" is already running.`);
  lags?.set(settings.name, 0);
  return new Follower(trail, settings, hooks);
}

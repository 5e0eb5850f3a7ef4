import { messageOf, notAvailable } from "../base/errors.ts";
import { RetryableError } from "../base/request.ts";
import { Backoff } from "../base/retry.ts";
import type { Instruments } from "../metrics/instruments.ts";
import { type Passed, readNext, type Subscription } from "../trail/follow.ts";
import {
  forgetForwarder,
  type Interest,
  readCursor,
  saveCursor,
  saveInterest,
  subscriptionOf,
  withFirstSince,
} from "../trail/forwarders.ts";
import { scanPages } from "../trail/pages.ts";
import type { Positions } from "../trail/position.ts";
import type { Trail } from "../trail/trail.ts";
import type { ForwardSettings, Skip } from "./options.ts";
import type { Receiver } from "./receiver.ts";
import { BatchSender } from "./sender.ts";

const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;

export interface Forwarder {
  /** How many stored records it has yet to deal with. */
  lag(): Promise<number>;
  /** Resolves once every earlier record is delivered or reported. It waits through an outage. */
  caughtUp(signal?: AbortSignal): Promise<void>;
  /** Gives up a request in flight; the next forwarder of this name sends it again. */
  stop(): Promise<void>;
  /** Stops, and deletes the cursor, so that pruning no longer waits for it. */
  forget(): Promise<void>;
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

export interface Route {
  /** Of the cursor in the store. */
  name: string;
  interest: Interest;
  openReceiver(stopped: AbortSignal): Receiver;
}

interface Waiter {
  resolve(): void;
  reject(reason: unknown): void;
}

function lagOf(passed: readonly Passed[], from: "after" | "through"): number {
  return passed.reduce((lag, range) => lag + range.extent.last_seq - range[from], 0);
}

async function countUnsent(
  { reader }: Trail,
  subscription: Subscription,
  cursor: Positions,
): Promise<number> {
  const { selection } = subscription;
  const { passed } = await readNext(reader, subscription, cursor, { limit: 0 });
  if (!selection) return lagOf(passed, "through");
  let count = 0;
  for (const { extent, through } of passed) {
    const request = { chain: extent.chain, after: through, through: extent.last_seq, selection };
    for await (const { result } of scanPages(reader, request, { name: "entries" }))
      count += result.entries.length;
  }
  return count;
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

/** The loop of one forwarder: read a batch, send it, save the cursor, and wait when idle or after a fault. */
export class Follower implements Forwarder {
  readonly #trail: Trail;
  readonly #route: Route;
  readonly #settings: ForwardSettings;
  readonly #hooks: ForwardHooks;
  readonly #receiver: Receiver;
  readonly #backoff: Backoff = new Backoff(FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
  readonly #stopping: AbortController = new AbortController();
  readonly #waiters: Set<Waiter> = new Set();
  readonly #running: Promise<void>;
  #sender: BatchSender | undefined;
  /** Delivered, and not yet in the store's cursor. Nothing more is sent until it is. */
  #unsaved: Positions | undefined;
  #lastFault: string | undefined;
  #warnings: number = 0;
  #pause: { timer: NodeJS.Timeout; isIdle: boolean; end(): void } | undefined;

  constructor(trail: Trail, route: Route, settings: ForwardSettings, hooks: ForwardHooks) {
    this.#trail = trail;
    this.#route = route;
    this.#settings = settings;
    this.#hooks = hooks;
    this.#receiver = route.openReceiver(this.#stopping.signal);
    hooks.instruments?.forwardLag.set(route.name, 0);
    this.#running = this.#run();
  }

  async lag(): Promise<number> {
    const { name, interest } = this.#route;
    const hasSeenStore = this.#sender !== undefined;
    try {
      const subscription = subscriptionOf(await withFirstSince(this.#trail, name, interest));
      return await countUnsent(this.#trail, subscription, await readCursor(this.#trail, name));
    } catch (error) {
      // A store that is still being created has no records.
      if (!hasSeenStore && Object(error).reason === "no_store") return 0;
      throw error;
    }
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

  async forget(): Promise<void> {
    await this.stop();
    await forgetForwarder(this.#trail, this.#route.name);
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
        if (this.#waiters.size === 0) await this.#wait(this.#settings.intervalMs, true);
      } catch (error) {
        if (!signal.aborted) await this.#wait(this.#backOff(error), false);
      }
    }
    this.#hooks.instruments?.forwardLag.delete(this.#route.name);
  }

  async #register(): Promise<BatchSender> {
    const { name } = this.#route;
    const interest = await withFirstSince(this.#trail, name, this.#route.interest);
    await saveInterest(this.#trail, name, interest);
    return new BatchSender(
      this.#trail.reader,
      subscriptionOf(interest),
      this.#receiver,
      this.#settings.batchSize,
    );
  }

  /** Deals with every record that was stored when it began, so it ends however busy the store is. */
  async #catchUp(): Promise<void> {
    const { name } = this.#route;
    this.#sender ??= await this.#register();
    await this.#save();
    let ends: Map<string, number> | undefined;
    while (!this.#stopping.signal.aborted) {
      // Read anew each time, so that processes that share a name mostly share the work.
      const batch = await this.#sender.read(await readCursor(this.#trail, name));
      const { passed } = batch;
      ends ??= new Map(passed.map(({ extent }) => [extent.chain, extent.last_seq]));
      this.#hooks.instruments?.forwardLag.set(name, lagOf(passed, "after"));
      const losses = await this.#sender.deliver(batch);
      if (!losses) continue;
      for (const loss of losses) await this.#report({ name: this.#settings.name, ...loss });
      for (const { extent, after } of passed.filter(({ wentBack }) => wentBack)) {
        this.#warn(
          `is past the end of what ${extent.chain} still has, as after a failover or a restore, and sends it ` +
            `again from record ${after + 1}. Run \`sealtrail verify\`.`,
        );
      }
      if (passed.some(({ after, through, wentBack }) => wentBack || through > after))
        this.#unsaved = batch.positions;
      await this.#save();
      this.#hooks.instruments?.forwardLag.set(name, lagOf(passed, "through"));
      this.#noteRecovery();
      if (
        passed.every(
          ({ extent, through }) => through >= Math.min(ends?.get(extent.chain) ?? 0, extent.last_seq),
        )
      )
        return;
    }
  }

  async #save(): Promise<void> {
    if (!this.#unsaved) return;
    await saveCursor(this.#trail, this.#route.name, this.#unsaved);
    this.#unsaved = undefined;
    this.#hooks.onProgress?.();
  }

  async #report(skip: Skip): Promise<void> {
    try {
      await this.#settings.onSkip?.(skip);
    } catch {
      // The app's message may hold a credential.
      throw new RetryableError(`onSkip threw for record ${skip.first_seq} of ${skip.chain}.`);
    }
    this.#warn(describeSkip(skip));
    this.#hooks.instruments?.forwardSkipped(this.#route.name, skip.reason, skip.count);
  }

  /** Reports a fault when it begins or changes, and says how long to wait. */
  #backOff(error: unknown): number {
    // A service may still be creating its store, and itself reports a failure to do so.
    if (!this.#sender && Object(error).reason === "no_store") return this.#backoff.next(0);
    const fault = messageOf(error);
    if (fault !== this.#lastFault) this.#warn(`is held up. ${fault} It skips nothing, and tries again.`);
    this.#lastFault = fault;
    return this.#backoff.next(error instanceof RetryableError ? error.retryAfterMs : 0);
  }

  #noteRecovery(): void {
    if (this.#lastFault !== undefined) this.#warn("works again.");
    this.#lastFault = undefined;
    this.#backoff.reset();
  }

  #warn(news: string): void {
    const { name } = this.#route;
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

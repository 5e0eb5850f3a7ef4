// Imported, so that the clock and its timer stay real in a test that fakes the global ones.
import { performance } from "node:perf_hooks";
import { clearTimeout, setTimeout } from "node:timers";
import { steadyNow } from "../base/clock.ts";
import type { Step } from "../ports/store.ts";
import type { Draft } from "../record/draft.ts";
import type { StepAnswer } from "../record/execution.ts";

/** Fewer steps than this are not worth a flush of their own. */
const SMALLEST_HALF = 12;

export interface StepRequest {
  draft: Draft;
  /** Retried until it is stored, also after its caller has stopped waiting. Only for an idempotent step. */
  persistent?: boolean;
  /** Hears an answer that came after the timeout. */
  onLateAnswer?(answer: StepAnswer): void;
}

interface Waiting {
  request: StepRequest;
  /** By `performance.now()`, which no change of the clock can move. */
  expires: number;
  /** Gone once the caller has its answer. */
  resolve: ((answer: StepAnswer) => void) | undefined;
}

/** The steps of executions that wait for the next commit, and those in the one under way. */
export class StepQueue {
  /** A step has come since the last commit began. Unlike a retry, it does not wait for a backoff. */
  hasNew: boolean = false;
  readonly #timeoutMs: number;
  #queued: Waiting[] = [];
  #sent: Waiting[] = [];
  /** How many steps were waiting when the last commit was answered. */
  #lastGroup: number = Number.POSITIVE_INFINITY;
  /** All steps wait equally long, so one timer for the oldest serves them all. */
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  get size(): number {
    return this.#queued.length + this.#sent.length;
  }

  /**
   * If all callers share one group commit, the event loop is idle while the store works, and the other way
   * round. Sent in two halves, they keep both busy.
   */
  get isHalfOfGroup(): boolean {
    return this.#queued.length >= Math.max(this.#lastGroup / 2, SMALLEST_HALF);
  }

  /** Answers `unavailable` if the store fails, or has not answered within the timeout. */
  add(request: StepRequest): Promise<StepAnswer> {
    this.hasNew = true;
    if (this.size === 0) this.#timer?.ref();
    this.#timer ??= setTimeout(() => this.#expire(), this.#timeoutMs);
    return new Promise((resolve) => {
      this.#queued.push({ request, expires: performance.now() + this.#timeoutMs, resolve });
    });
  }

  take(): Step[] {
    this.#sent = this.#queued.filter(({ request, resolve }) => resolve || request.persistent);
    this.#queued = [];
    this.hasNew = false;
    this.#unrefIfEmpty();
    return toSteps(this.#sent);
  }

  answer(answers: readonly StepAnswer[]): void {
    if (answers.length > 0) this.#lastGroup = this.size;
    this.#sent.splice(0).forEach((step, index) => {
      const answer = answers[index] ?? "unavailable";
      if (step.resolve) settle(step, answer);
      else step.request.onLateAnswer?.(answer);
    });
    this.#unrefIfEmpty();
  }

  fail(): void {
    const sent = this.#sent.splice(0);
    for (const step of sent) if (!isPersistent(step)) settle(step, "unavailable");
    this.#queued = sent.filter(isPersistent).concat(this.#queued);
    this.#unrefIfEmpty();
  }

  /** Refuses every caller, and gives the steps that should still be stored if there is a way. */
  abandon(): Step[] {
    const all = this.#sent.splice(0).concat(this.#queued.splice(0));
    clearTimeout(this.#timer);
    for (const step of all) settle(step, "unavailable");
    return toSteps(all.filter(isPersistent));
  }

  #unrefIfEmpty(): void {
    if (this.size === 0) this.#timer?.unref();
  }

  #expire(): void {
    this.#timer = undefined;
    const now = performance.now();
    for (const step of this.#sent.concat(this.#queued)) {
      if (step.expires <= now) settle(step, "unavailable");
      else if (step.resolve) this.#timer ??= setTimeout(() => this.#expire(), step.expires - now);
    }
  }
}

function isPersistent({ request }: Waiting): boolean {
  return request.persistent === true;
}

function toSteps(steps: readonly Waiting[]): Step[] {
  const offset = steadyNow() - performance.now();
  return steps.map(({ request, expires }) => ({
    draft: request.draft,
    deadline: request.persistent ? Number.POSITIVE_INFINITY : offset + expires,
  }));
}

function settle(step: Waiting, answer: StepAnswer): void {
  step.resolve?.(answer);
  step.resolve = undefined;
}

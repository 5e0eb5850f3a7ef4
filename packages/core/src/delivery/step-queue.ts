import type { Draft } from "../record/draft.ts";
import type { Step, StepAnswer } from "../stores/store.ts";

export interface StepRequest {
  draft: Draft;
  timeoutMs: number;
  /** Retried until it is stored, also after its caller has stopped waiting. Only for an idempotent step. */
  persistent?: boolean;
  /** Hears an answer that came after the timeout. */
  onLateAnswer?(answer: StepAnswer): void;
}

interface Waiting extends StepRequest {
  deadline: number;
  timer: NodeJS.Timeout;
  resolve: ((answer: StepAnswer) => void) | undefined;
}

/** The steps of executions that wait for the next commit, and those in the one under way. */
export class StepQueue {
  /** A step has come since the last commit began. Unlike a retry, it does not wait for a backoff. */
  hasNew: boolean = false;
  #queued: Waiting[] = [];
  #sent: Waiting[] = [];

  get size(): number {
    return this.#queued.length + this.#sent.length;
  }

  /** Answers `unavailable` if the store fails, or has not answered within the timeout. */
  add(request: StepRequest): Promise<StepAnswer> {
    return new Promise((resolve) => {
      const { draft, timeoutMs, persistent, onLateAnswer } = request;
      const deadline = persistent ? Number.POSITIVE_INFINITY : Date.now() + timeoutMs;
      const timer = setTimeout(() => settle(step, "unavailable"), timeoutMs);
      const step: Waiting = { draft, timeoutMs, persistent, onLateAnswer, deadline, timer, resolve };
      this.#queued.push(step);
      this.hasNew = true;
    });
  }

  take(): Step[] {
    this.#sent = this.#queued.filter(({ persistent, resolve }) => persistent || resolve);
    this.#queued = [];
    this.hasNew = false;
    return this.#sent.map(toStep);
  }

  answer(answers: readonly StepAnswer[]): void {
    for (const [index, step] of this.#sent.splice(0).entries()) {
      const answer = answers[index] ?? "unavailable";
      if (step.resolve) settle(step, answer);
      else step.onLateAnswer?.(answer);
    }
  }

  fail(): void {
    const sent = this.#sent.splice(0);
    for (const step of sent) if (!step.persistent) settle(step, "unavailable");
    this.#queued = [...sent.filter(({ persistent }) => persistent), ...this.#queued];
  }

  /** Refuses every caller, and gives the steps that should still be stored if there is a way. */
  abandon(): Step[] {
    const all = [...this.#sent.splice(0), ...this.#queued.splice(0)];
    for (const step of all) settle(step, "unavailable");
    return all.filter(({ persistent }) => persistent).map(toStep);
  }
}

function toStep({ draft, deadline }: Waiting): Step {
  return { draft, deadline };
}

function settle(step: Waiting, answer: StepAnswer): void {
  clearTimeout(step.timer);
  step.resolve?.(answer);
  step.resolve = undefined;
}

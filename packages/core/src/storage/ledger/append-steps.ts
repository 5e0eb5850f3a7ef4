import { steadyNow } from "../../base/clock.ts";
import type { LedgerSettings, Step } from "../../ports/store.ts";
import { openDraft } from "../../record/draft.ts";
import type { Execution, ExecutionPayload, StepAnswer } from "../../record/execution.ts";
import { answerStep, applyStep, isAppended } from "../../record/execution-state.ts";
import { loadExecutions } from "../sql/executions.ts";
import type { ChainWriter, WriteContext } from "./chain-writer.ts";

const MAX_REMEMBERED = 10_000;

/** Judges and appends the steps of executions, under the lock of their chain. */
export class StepAppender {
  readonly #settings: LedgerSettings;
  /** Unfinished executions, known to be current for as long as nobody else writes to the chain. */
  readonly #open: Map<string, Execution> = new Map();

  constructor(settings: LedgerSettings) {
    this.#settings = settings;
  }

  /** For when another has written to the chain, and for a transaction whose fate is unknown. */
  forget(): void {
    this.#open.clear();
  }

  async append(context: WriteContext, writer: ChainWriter, steps: readonly Step[]): Promise<StepAnswer[]> {
    const { instance, capacity } = this.#settings;
    if (this.#open.size > MAX_REMEMBERED) this.forget();
    const asked = steps.map(({ draft, deadline }) => {
      const step = openDraft(draft);
      const { id, audit_ref, execution } = step.indexed.envelope;
      return { step, id, deadline, ref: audit_ref as string, payload: execution as ExecutionPayload };
    });
    // A ref that is the anchor's own new id cannot be in the store yet.
    const unknown = asked.filter(({ ref, id }) => ref !== id && !this.#open.has(ref));
    const known = await loadExecutions(context.transaction, instance, [
      ...new Set(unknown.map(({ ref }) => ref)),
    ]);

    const now = steadyNow();
    return asked.map(({ step, deadline, ref, payload }): StepAnswer => {
      if (now > deadline) return "unavailable";
      const before = known.get(ref) ?? this.#open.get(ref);
      const answer = answerStep(before, payload);
      if (!isAppended(answer)) return answer;
      if (payload.step === "anchor") {
        if (writer.anchors >= capacity) return "capacity";
        writer.anchors++;
      }
      writer.append(step);
      const after = applyStep({ instance, audit_ref: ref }, before, payload) as Execution;
      known.set(ref, after);
      if (after.final) this.#open.delete(ref);
      else this.#open.set(ref, after);
      return answer;
    });
  }
}

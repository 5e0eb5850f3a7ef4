import { steadyNow } from "../../base/clock.ts";
import type { Database, Progress } from "../../ports/database.ts";
import type { Step } from "../../ports/store.ts";
import { type OpenedDraft, openDraft } from "../../record/draft.ts";
import type { Execution, ExecutionPayload, StepAnswer } from "../../record/execution.ts";
import { answerStep, applyStep, isAppended } from "../../record/execution-state.ts";
import type { Appender } from "./appender.ts";

const MAX_REMEMBERED = 10_000;

function withTenant(step: OpenedDraft, tenant_id: string | undefined): OpenedDraft {
  if (tenant_id === undefined) return step;
  const { parts, indexed } = step;
  // In canonical order only `time` and `v` follow it, and a later step's draft has no tenant of its own.
  const at = parts.envelope.lastIndexOf(',"time":');
  const envelope = `${parts.envelope.slice(0, at)},"tenant_id":${JSON.stringify(tenant_id)}${parts.envelope.slice(at)}`;
  return {
    parts: { ...parts, envelope },
    indexed: { ...indexed, envelope: { tenant_id, ...indexed.envelope } },
  };
}

/**
 * Judges and appends the steps of executions. A step takes the next ordinal of its execution, which is unique, so a
 * writer that missed another's step fails to commit, and judges again.
 */
export class StepAppender {
  readonly #database: Database;
  readonly #instance: string;
  /** Unfinished executions, as this writer left them. */
  readonly #open: Map<string, Progress> = new Map();

  constructor(database: Database, instance: string) {
    this.#database = database;
    this.#instance = instance;
  }

  /** For a commit that failed, or whose fate is unknown. */
  forget(): void {
    this.#open.clear();
  }

  /** `room` is how many more anchors there may be. Unless `isCareful`, an anchor's ref is taken to be new. */
  async append(
    appender: Appender,
    steps: readonly Step[],
    room: number,
    isCareful: boolean,
  ): Promise<StepAnswer[]> {
    if (this.#open.size > MAX_REMEMBERED) this.forget();
    const asked = steps.map(({ draft, deadline }) => {
      const step = openDraft(draft);
      const { audit_ref, execution } = step.indexed.envelope;
      return { step, deadline, ref: audit_ref as string, payload: execution as ExecutionPayload };
    });
    // Only a step that is appended gets checked by the database, so any other answer needs the stored state.
    const unsure = asked.filter(
      ({ ref, payload }) => isCareful || !isAppended(answerStep(this.#open.get(ref)?.execution, payload)),
    );
    const stored = await this.#load([...new Set(unsure.map(({ ref }) => ref))]);
    const last = appender.tip.anchors + room;
    const now = steadyNow();
    return asked.map(({ step, deadline, ref, payload }): StepAnswer => {
      if (now > deadline) return "unavailable";
      const before = stored.get(ref) ?? this.#open.get(ref);
      const answer = answerStep(before?.execution, payload);
      if (!isAppended(answer)) return answer;
      if (!before && appender.tip.anchors >= last) return "capacity";
      appender.append(withTenant(step, before?.tenant_id), undefined, before?.steps ?? 0);
      const execution = applyStep(
        { instance: this.#instance, audit_ref: ref },
        before?.execution,
        payload,
      ) as Execution;
      const after = {
        execution,
        tenant_id: (before ?? step.indexed.envelope).tenant_id,
        steps: (before?.steps ?? 0) + 1,
      };
      stored.set(ref, after);
      if (execution.final) this.#open.delete(ref);
      else this.#open.set(ref, after);
      return answer;
    });
  }

  async #load(refs: string[]): Promise<Map<string, Progress>> {
    for (const ref of refs) this.#open.delete(ref);
    return refs.length > 0 ? this.#database.progress(this.#instance, refs) : new Map();
  }
}

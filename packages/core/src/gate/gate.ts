import { AuditError, type AuditErrorFacts, invalidInput, notAvailable } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import type {
  Admission,
  Attempt,
  DispatchContext,
  ExecuteInput,
  ExecuteResult,
  ExecutionRef,
  FinalOutcome,
  PreparedAttempt,
  SourceAudit,
  StepAnswer,
} from "../record/execution.ts";
import { isFinalStored } from "../record/execution-state.ts";
import { executeSchema, outcomeSchema, sourceSchema } from "./inputs.ts";
import type { ExecutionOwner } from "./owner.ts";

const NO_ANCHOR: AuditErrorFacts = { audit_status: "unavailable", audit_ref: null };

export interface GateSettings {
  owner: ExecutionOwner;
  capacity: number;
  /** Why no execution can be recorded at all, if that is so. */
  findObstacle(): AuditError | undefined;
  /** Why the store is failing, if it is. */
  failure(): AuditError | undefined;
  /** The class or code of an error, fit to be stored. */
  codeOf(error: unknown): string | undefined;
  warn(message: string): void;
}

/** Owns the order: anchor, attempt, link, dispatch, final observation. */
export class Gate {
  readonly #settings: GateSettings;
  #unfinished: number = 0;

  constructor(settings: GateSettings) {
    this.#settings = settings;
  }

  /** Executions that have begun and have no answer to their final observation yet. */
  get unfinished(): number {
    return this.#unfinished;
  }

  async execute<Result>(
    input: ExecuteInput,
    dispatch: (context: DispatchContext) => Result | Promise<Result>,
  ): Promise<ExecuteResult<Result>> {
    if (typeof dispatch !== "function")
      throw invalidInput("execute() takes a function to dispatch.", NO_ANCHOR);
    const { instance, audit_ref, finish } = await this.admit(input);
    let observed: { outcome: FinalOutcome; code?: string } | undefined;
    let source: { source_audit: SourceAudit } | undefined;
    let result: Result;
    try {
      result = await dispatch({
        instance,
        audit_ref,
        setOutcome(outcome, code): void {
          observed = parseInput("outcome", outcomeSchema, { outcome, code });
        },
        setSource(given): void {
          source = { source_audit: parseInput("source", sourceSchema, given) };
        },
      });
    } catch (error) {
      await finish(observed?.outcome ?? "failure", observed?.code ?? this.#settings.codeOf(error));
      throw error;
    }
    const audit_status = await finish(observed?.outcome ?? "success", observed?.code);
    return { instance, audit_ref, audit_status, result, ...source };
  }

  /** Rejects, with the reason, status and ref on the error, unless the caller may dispatch. */
  async admit(given: ExecuteInput): Promise<Admission> {
    this.#unfinished++;
    let input: Partial<ExecuteInput>;
    let admission: Admission;
    try {
      const obstacle = this.#settings.findObstacle();
      if (obstacle) throw obstacle;
      input = parseInput("execution", executeSchema, given);
      const anchored = await this.#settings.owner.anchorChecked(input);
      if (anchored.decision !== "allow") throw this.#explain(anchored.decision);
      admission = this.#admission(anchored);
    } catch (error) {
      this.#unfinished--;
      throw this.#refusal(error, NO_ANCHOR);
    }
    return input.attempt ? this.#link(admission, input.attempt, input.connection_ref) : admission;
  }

  #explain(decision: "capacity" | "unavailable"): AuditError {
    const { capacity, failure } = this.#settings;
    if (decision === "capacity") {
      const message = `The store holds its declared capacity of ${capacity} executions. Raise gate.capacity.`;
      return notAvailable(message, { reason: "capacity" });
    }
    const message = "The store did not acknowledge the anchor, or not within gate.timeoutMs.";
    return notAvailable(message, { reason: "unavailable", cause: failure() });
  }

  #admission(ref: ExecutionRef): Admission {
    let finished: Promise<"complete" | "incomplete"> | undefined;
    const finish: Admission["finish"] = (outcome, code) => {
      finished ??= this.#settings.owner.observe(ref, outcome, code).then(this.#onObserved);
      return finished;
    };
    const cancel: Admission["cancel"] = () => finish("failure", "not_attempted");
    return { instance: ref.instance, audit_ref: ref.audit_ref, finish, cancel };
  }

  readonly #onObserved = (answer: StepAnswer): "complete" | "incomplete" => {
    this.#unfinished--;
    return isFinalStored(answer) ? "complete" : "incomplete";
  };

  async #link(admission: Admission, attempt: Attempt, connection: string | undefined): Promise<Admission> {
    const ref = { instance: admission.instance, audit_ref: admission.audit_ref };
    let prepared: PreparedAttempt | undefined;
    let refusal: AuditError;
    const cancel: Admission["cancel"] = async () => {
      try {
        if (prepared) await attempt.abort(prepared.id, "not_attempted");
      } catch (error) {
        this.#settings.warn(
          `attempt.abort() failed (${this.#settings.codeOf(error)}). The attempt never ran.`,
        );
      }
      return admission.cancel();
    };
    try {
      prepared = await attempt.prepare(ref);
      const { ok, answer } = await this.#settings.owner.linkChecked(ref, connection, prepared);
      if (ok) return { ...admission, cancel };
      refusal = notAvailable(`The attempt could not be linked (${answer}).`, {
        reason: "attempt_link_failed",
      });
    } catch (cause) {
      refusal = prepared
        ? notAvailable("attempt.prepare() must give { id, instance }.", {
            reason: "attempt_link_failed",
            cause,
          })
        : notAvailable("attempt.prepare() failed, or gave nothing.", { reason: "attempt_failed", cause });
    }
    throw this.#refusal(refusal, { audit_status: await cancel(), audit_ref: ref.audit_ref });
  }

  #refusal(error: unknown, facts: AuditErrorFacts): AuditError {
    const { code, message, cause, reason } =
      error instanceof AuditError
        ? error
        : invalidInput("Reading its input, or gate.allocateRef(), threw.", { cause: error });
    const refusal = new AuditError(code, `The gate refused to dispatch. ${message}`, {
      ...facts,
      cause,
      reason: reason ?? "invalid_input",
    });
    this.#settings.warn(refusal.message);
    return refusal;
  }
}

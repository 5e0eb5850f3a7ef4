import { randomUUID } from "node:crypto";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import type { StepRequest } from "../delivery/step-queue.ts";
import type {
  AnchorResult,
  Execution,
  ExecutionPayload,
  ExecutionRef,
  FinalAnswer,
  FinalObservation,
  FinalOutcome,
  LinkAnswer,
  PreparedAttempt,
  ResolveResult,
  StepAnswer,
  StepResult,
} from "../record/execution.ts";
import { isFinalStored } from "../record/execution-state.ts";
import { newStamp } from "../record/id.ts";
import { toIdentity } from "../record/identity.ts";
import { fitsIn } from "../record/limits.ts";
import {
  type AnchorInput,
  anchorSchema,
  MAX_ANCHOR_BYTES,
  nameSchema,
  observationSchema,
  preparedSchema,
  refSchema,
  SAFE_CODE,
} from "./inputs.ts";
import { stepDraft } from "./steps.ts";

/**
 * The owner of this instance's execution records. A store that fails gives a typed answer; input that
 * breaks a bound rejects with `AUDIT_PLUGIN_INVALID_INPUT`. No answer here permits a dispatch.
 */
export interface Executions {
  anchor(input: AnchorInput): Promise<AnchorResult>;
  linkAttempt(ref: ExecutionRef, attempt: PreparedAttempt): Promise<StepResult<LinkAnswer>>;
  /** Safe to repeat with the same observation when its acknowledgement was lost. */
  appendFinal(ref: ExecutionRef, observation: FinalObservation): Promise<StepResult<FinalAnswer>>;
  resolve(ref: ExecutionRef): Promise<ResolveResult>;
  /** Executions with an anchor and no final observation, oldest first. */
  listIncomplete(): Promise<Execution[]>;
}

export interface OwnerSettings {
  instance: string;
  allocateRef: (() => string) | undefined;
  submit(request: StepRequest): Promise<StepAnswer>;
  /** This instance's executions, by `audit_ref`. Both readers reject if the store cannot be read. */
  readExecutions(refs: string[]): Promise<Map<string, Execution>>;
  listIncomplete(): Promise<Execution[]>;
}

export class ExecutionOwner implements Executions {
  readonly #settings: OwnerSettings;

  constructor(settings: OwnerSettings) {
    this.#settings = settings;
  }

  async anchor(input: AnchorInput): Promise<AnchorResult> {
    return this.anchorChecked(parseInput("anchor", anchorSchema, input));
  }

  async anchorChecked(input: AnchorInput): Promise<AnchorResult> {
    const { instance, allocateRef, submit } = this.#settings;
    const stamp = newStamp();
    const audit_ref = allocateRef
      ? parseInput("gate.allocateRef() result", nameSchema, allocateRef())
      : stamp.id;
    const ref = { instance, audit_ref };
    const anchor_kind = input.anchor_kind ?? "admitted_execution";
    const payload: ExecutionPayload = {
      access: input.access,
      activity: input.activity ?? (anchor_kind === "admitted_execution" ? "invoke" : undefined),
      anchor_kind,
      attempt_id: input.attempt_id,
      connection_ref: input.connection_ref,
      descriptor_revision: input.descriptor_revision,
      hop_role: input.hop_role ?? "leaf",
      operation_id: input.operation_id,
      principal_ref: input.principal_ref,
      recorded_at: stamp.time,
      request_id: input.request_id,
      stage: input.stage,
      step: "anchor",
    };
    const draft = stepDraft(ref, stamp, payload, toIdentity(input.tenant_id), input.via);
    if (!fitsIn(draft, MAX_ANCHOR_BYTES) && !fitsIn(JSON.stringify(payload), MAX_ANCHOR_BYTES)) {
      throw invalidInput("Invalid anchor. With its control characters escaped, the record would pass 4 KiB.");
    }
    const answer = await submit({
      draft,
      // Its caller was refused, so nobody should later wonder whether this one ran.
      onLateAnswer: (late) => late === "allow" && this.observe(ref, "failure", "not_attempted"),
    });
    if (answer === "allow") return { decision: "allow", instance, audit_ref };
    return { decision: answer === "capacity" ? "capacity" : "unavailable", instance, audit_ref: null };
  }

  async linkAttempt(given: ExecutionRef, prepared: PreparedAttempt): Promise<StepResult<LinkAnswer>> {
    const ref = parseInput("execution ref", refSchema, given);
    const found = await this.resolve(ref);
    if (found.answer === "found") return this.linkChecked(ref, found.record.anchor.connection_ref, prepared);
    return {
      ok: false,
      answer: found.answer === "absent" ? "AuditRecordNotFound" : "AttemptLinkUnavailable",
    };
  }

  /** For a caller that wrote the anchor, and so knows its connection. */
  async linkChecked(
    ref: ExecutionRef,
    connection: string | undefined,
    prepared: PreparedAttempt,
  ): Promise<StepResult<LinkAnswer>> {
    const attempt = parseInput("attempt", preparedSchema, prepared);
    const isOtherConnection = connection && attempt.connection_ref && attempt.connection_ref !== connection;
    if (attempt.instance !== ref.instance || isOtherConnection)
      return { ok: false, answer: "AttemptLinkRefused" };
    const draft = stepDraft(ref, newStamp(), { attempt_id: attempt.id, step: "link" });
    const answer = await this.#settings.submit({ draft });
    return {
      ok: answer === "AttemptLinked" || answer === "AttemptLinkRepeated",
      answer: answer === "unavailable" ? "AttemptLinkUnavailable" : (answer as LinkAnswer),
    };
  }

  async appendFinal(given: ExecutionRef, observation: FinalObservation): Promise<StepResult<FinalAnswer>> {
    const ref = parseInput("execution ref", refSchema, given);
    const checked = parseInput("final observation", observationSchema, observation);
    if (ref.instance !== this.#settings.instance) return { ok: false, answer: "AuditRecordNotFound" };
    const answer = await this.#submitFinal(ref, checked, false);
    if (answer === "FinalRepeated" && checked.recorded_at !== undefined) {
      // The store cannot tell a time that the caller gave from the default, which differs on each retry.
      const found = await this.resolve(ref);
      if (found.answer !== "found") return { ok: false, answer: "FinalUnavailable" };
      if (found.record.final?.recorded_at !== checked.recorded_at)
        return { ok: false, answer: "FinalConflict" };
    }
    return {
      ok: isFinalStored(answer),
      answer: answer === "unavailable" ? "FinalUnavailable" : (answer as FinalAnswer),
    };
  }

  /** Appends a new final observation, and retries that same one until it is stored. */
  observe(ref: ExecutionRef, outcome: FinalOutcome, code?: string): Promise<StepAnswer> {
    const safeCode = typeof code === "string" && SAFE_CODE.test(code) ? code : undefined;
    return this.#submitFinal(ref, { observation_id: randomUUID(), outcome, code: safeCode }, true);
  }

  async resolve(given: ExecutionRef): Promise<ResolveResult> {
    const { instance, audit_ref } = parseInput("execution ref", refSchema, given);
    if (instance !== this.#settings.instance) return { answer: "absent" };
    try {
      const found = await this.#settings.readExecutions([audit_ref]);
      const record = found.get(audit_ref);
      return record ? { answer: "found", record } : { answer: "absent" };
    } catch {
      return { answer: "unavailable" };
    }
  }

  listIncomplete(): Promise<Execution[]> {
    return this.#settings.listIncomplete();
  }

  #submitFinal(
    ref: ExecutionRef,
    { code, observation_id, outcome, recorded_at }: FinalObservation,
    persistent: boolean,
  ): Promise<StepAnswer> {
    const stamp = newStamp();
    const payload = {
      code,
      observation_id,
      outcome,
      recorded_at: recorded_at ?? stamp.time,
      step: "final",
    } as const;
    return this.#settings.submit({ draft: stepDraft(ref, stamp, payload), persistent });
  }
}

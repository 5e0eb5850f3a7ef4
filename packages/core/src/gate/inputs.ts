import * as z from "zod";
import { hasMethod } from "../base/input.ts";
import type { AnchorFacts, Attempt } from "../record/execution.ts";
import { fitsIn } from "../record/limits.ts";
import { OUTCOMES, type Via } from "../record/record.ts";
import { MAX_MEMBER_BYTES } from "./record-ref.ts";

/** What an anchor's JSON may take, so that with the largest link and final it stays within 4 KiB. */
export const MAX_ANCHOR_BYTES = 2048;
export const SAFE_CODE = /^[\x20-\x7e]{1,64}$/;

function boundedText(bytes: number): z.ZodString {
  return z
    .string()
    .refine(
      (text) => text !== "" && text.isWellFormed() && fitsIn(text, bytes),
      `expected well-formed text of 1 to ${bytes} UTF-8 bytes`,
    );
}

export const memberSchema = boundedText(MAX_MEMBER_BYTES);
/** For the instance and the `audit_ref`, which go into headers and log lines. */
export const nameSchema = memberSchema.regex(/^\P{Cc}*$/u, "expected no control characters");
const codeSchema = z.string().regex(SAFE_CODE, "expected 1 to 64 printable ASCII characters");

export interface AnchorInput extends Partial<AnchorFacts> {
  /** Stored in the record's envelope, so that queries by tenant find it. */
  tenant_id?: string;
  /** Who really acts for the principal. It is stored in the anchor's actor part. */
  via?: Via;
}

const coordinates = {
  activity: z.enum(["invoke", "describe"]).optional(),
  access: z.enum(["read", "write"]).optional(),
  hop_role: z.enum(["gateway", "leaf"]).optional(),
  request_id: memberSchema.optional(),
  principal_ref: memberSchema.optional(),
  operation_id: boundedText(256).optional(),
  connection_ref: memberSchema.optional(),
  descriptor_revision: memberSchema.optional(),
  tenant_id: z.string().optional(),
  via: z
    .strictObject({ id: memberSchema, name: memberSchema.optional(), type: memberSchema.optional() })
    .optional(),
};

function checkCoordinates({ value, issues }: z.core.ParsePayload<AnchorInput>): void {
  const refuse = (field: keyof AnchorInput, message: string): number =>
    issues.push({ code: "custom", path: [field], message, input: value });
  if (value.attempt_id !== undefined && value.access !== "write")
    refuse("attempt_id", "only a write has one");
  if (value.anchor_kind === "early_refusal") return;
  if (value.stage !== undefined) refuse("stage", "only an early refusal has one");
  if (value.principal_ref === undefined) refuse("principal_ref", "an admitted execution needs one");
  if (value.activity !== "describe") {
    if (value.operation_id === undefined) refuse("operation_id", "an invocation needs one");
  } else if (value.operation_id !== undefined || value.access !== undefined) {
    refuse("activity", "a describe has no operation_id and no access");
  }
}

export const anchorSchema = z
  .strictObject({
    ...coordinates,
    anchor_kind: z.enum(["admitted_execution", "early_refusal"]).optional(),
    stage: codeSchema.optional(),
    attempt_id: memberSchema.optional(),
  })
  .check(checkCoordinates);

export const attemptSchema = z.custom<Attempt>(
  (value) => hasMethod(value, "prepare") && hasMethod(value, "abort"),
  "expected { prepare(), abort(id, reason) }",
);

export const executeSchema = z
  .strictObject({ ...coordinates, attempt: attemptSchema.optional() })
  .check(checkCoordinates)
  .refine(({ access, activity }) => access !== undefined || activity === "describe", {
    path: ["access"],
    message: 'expected "read" or "write"',
  })
  .refine(({ attempt, access }) => attempt === undefined || access === "write", {
    path: ["attempt"],
    message: "only a write has one",
  });

export const refSchema = z.object({ instance: memberSchema, audit_ref: memberSchema });

export const sourceSchema = refSchema.extend({
  audit_status: z.enum(["complete", "incomplete", "unavailable", "not_required"]).optional(),
});

export const preparedSchema = z.object({
  id: memberSchema,
  instance: memberSchema,
  connection_ref: memberSchema.optional(),
});

export const outcomeSchema = z.strictObject({
  outcome: z.enum([...OUTCOMES, "unknown"]),
  code: codeSchema.optional(),
});

export const observationSchema = outcomeSchema.extend({
  observation_id: z.guid().toLowerCase(),
  recorded_at: z.iso.datetime().max(40).optional(),
});

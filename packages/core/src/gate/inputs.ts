import * as z from "zod/mini";
import { hasMethod } from "../base/input.ts";
import type { AnchorFacts, Attempt } from "../record/execution.ts";
import { fitsIn } from "../record/limits.ts";
import { OUTCOMES, type Via } from "../record/record.ts";
import { MAX_MEMBER_BYTES } from "./record-ref.ts";

/** What an anchor's JSON may take, so that with the largest link and final it stays within 4 KiB. */
export const MAX_ANCHOR_BYTES = 2048;
export const SAFE_CODE = /^[\x20-\x7e]{1,64}$/;

function boundedText(bytes: number): z.ZodMiniString {
  return z
    .string()
    .check(
      z.refine(
        (text) => text !== "" && text.isWellFormed() && fitsIn(text, bytes),
        `expected well-formed text of 1 to ${bytes} UTF-8 bytes`,
      ),
    );
}

export const memberSchema = boundedText(MAX_MEMBER_BYTES);
/** For the instance and the `audit_ref`, which go into headers and log lines. */
export const nameSchema = memberSchema.check(z.regex(/^\P{Cc}*$/u, "expected no control characters"));
const codeSchema = z.string().check(z.regex(SAFE_CODE, "expected 1 to 64 printable ASCII characters"));

export interface AnchorInput extends Partial<AnchorFacts> {
  /** Stored in the record's envelope, so that queries by tenant find it. */
  tenant_id?: string;
  /** Who really acts for the principal. It is stored in the anchor's actor part. */
  via?: Via;
}

const coordinates = {
  activity: z.optional(z.enum(["invoke", "describe"])),
  access: z.optional(z.enum(["read", "write"])),
  hop_role: z.optional(z.enum(["gateway", "leaf"])),
  request_id: z.optional(memberSchema),
  principal_ref: z.optional(memberSchema),
  operation_id: z.optional(boundedText(256)),
  connection_ref: z.optional(memberSchema),
  descriptor_revision: z.optional(memberSchema),
  tenant_id: z.optional(z.string()),
  via: z.optional(
    z.strictObject({ id: memberSchema, name: z.optional(memberSchema), type: z.optional(memberSchema) }),
  ),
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
    anchor_kind: z.optional(z.enum(["admitted_execution", "early_refusal"])),
    stage: z.optional(codeSchema),
    attempt_id: z.optional(memberSchema),
  })
  .check(checkCoordinates);

export const attemptSchema = z.custom<Attempt>(
  (value) => hasMethod(value, "prepare") && hasMethod(value, "abort"),
  "expected { prepare(), abort(id, reason) }",
);

export const executeSchema = z
  .strictObject({ ...coordinates, attempt: z.optional(attemptSchema) })
  .check(checkCoordinates)
  .check(
    z.refine(({ access, activity }) => access !== undefined || activity === "describe", {
      path: ["access"],
      message: 'expected "read" or "write"',
    }),
    z.refine(({ attempt, access }) => attempt === undefined || access === "write", {
      path: ["attempt"],
      message: "only a write has one",
    }),
  );

export const refSchema = z.object({ instance: memberSchema, audit_ref: memberSchema });

export const sourceSchema = z.extend(refSchema, {
  audit_status: z.optional(z.enum(["complete", "incomplete", "unavailable", "not_required"])),
});

export const preparedSchema = z.object({
  id: memberSchema,
  instance: memberSchema,
  connection_ref: z.optional(memberSchema),
});

export const outcomeSchema = z.strictObject({
  outcome: z.enum([...OUTCOMES, "unknown"]),
  code: z.optional(codeSchema),
});

export const observationSchema = z.extend(outcomeSchema, {
  observation_id: z.guid().check(z.toLowerCase()),
  recorded_at: z.optional(z.iso.datetime().check(z.maxLength(40))),
});

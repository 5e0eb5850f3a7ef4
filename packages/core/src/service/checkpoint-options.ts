import * as z from "zod/mini";
import { messageOf } from "../base/errors.ts";
import { functionSchema } from "../base/input.ts";
import { type S3Options, s3Schema } from "../base/s3.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import { checkPlace, placeFromEnvironment } from "../trail/kept-checkpoints.ts";

export interface CheckpointOptions {
  /** A folder or `s3://bucket/prefix`. Default: `SEALTRAIL_CHECKPOINTS`. */
  to?: string;
  s3?: S3Options;
  /** How long a bucket with Object Lock keeps each one. Default: the bucket's own period, or else 365. */
  lockDays?: number;
  /** For keeping them yourself, instead of `to` or beside it. */
  onCheckpoint?: (checkpoint: Checkpoint) => unknown;
  /** Default: an hour. One more is taken at close. */
  everyMs?: number;
}

const settingsSchema = z
  .strictObject({
    to: z.pipe(
      z.optional(z.string()),
      z.transform((to) => to ?? placeFromEnvironment()),
    ),
    s3: z.optional(s3Schema),
    lockDays: z.optional(z.int().check(z.gte(1), z.lte(36_500))),
    onCheckpoint: z.optional(functionSchema<(checkpoint: Checkpoint) => unknown>()),
    everyMs: z._default(z.number().check(z.positive(), z.lte(2 ** 31 - 1)), 3_600_000),
  })
  .check(
    z.superRefine(({ to, s3, onCheckpoint }, context) => {
      try {
        if (to !== undefined) checkPlace({ to, s3 });
        else if (!onCheckpoint) context.addIssue("expected `to` or `onCheckpoint`");
      } catch (error) {
        context.addIssue(messageOf(error));
      }
    }),
  );

/** `SEALTRAIL_CHECKPOINTS` turns checkpoints on without the option. */
export const checkpointsSchema = z.prefault(
  z.optional(settingsSchema),
  () => (placeFromEnvironment() ? {} : undefined) as object,
);

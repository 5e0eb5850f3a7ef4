import * as z from "zod/mini";
import { HASH_PATTERN } from "../format/merkle.ts";
import type { ControlRecord } from "../record/control.ts";

// The facts of a forged record may be anything. Those that are malformed say nothing.

const hash = z.string().check(z.regex(HASH_PATTERN));
const seq = z.int().check(z.positive());
const head = z.object({ chain: z.string(), seq, hash: z.string() });
const treeHeads = z.array(z.extend(head, { first_seq: seq, root: hash }));
// Thousands of numbers to a record, so they are checked in one step.
const runs = z.custom<number[]>(
  (list) =>
    Array.isArray(list) &&
    list.every((count) => Number.isSafeInteger(count) && count >= 0) &&
    Number.isSafeInteger(list.reduce((sum, count) => sum + count, 1)),
);

function record<Action extends string, Facts extends z.ZodMiniType>(action: Action, system: Facts) {
  return z.object({ action: z.literal(action), id: z.string(), time: z.string(), system });
}

function ordered<Shape extends z.core.$ZodShape>(shape: Shape) {
  return z.looseObject({ by: z.string(), reason: z.string(), ...shape });
}

/** In any chain but the control chain. Erasures and prunings stand there in version 1 only. */
const chainSchema = z.lazy(() =>
  z.discriminatedUnion("action", [
    record("audit.erased", z.object({ actor: z.array(z.int()), content: z.array(z.int()) })),
    record("audit.pruned", z.object({ seq: z.int(), hash: z.optional(z.string()), store_id: z.string() })),
    record("audit.break", z.object({ reason: z.string(), seq: z.int() })),
    record("audit.heads", z.object({ heads: z.array(head) })),
    record("audit.started", z.object({ run_id: z.string() })),
    record("audit.stopped", z.object({ run_id: z.string() })),
    record(
      "audit.gap",
      z.object({
        reason: z.string(),
        dropped: z.optional(z.int()),
        from: z.string(),
        to: z.string(),
        chain: z.optional(z.string()),
        seq: z.optional(seq),
      }),
    ),
  ]),
);

const finding = z.object({
  chain: z.string(),
  seq: z.number(),
  through: z.number(),
  reason: z.string(),
  mark: z.string(),
});

const controlSchema = z.lazy(() =>
  z.discriminatedUnion("action", [
    record("audit.erased", ordered({ chain: z.string(), actor: runs, content: runs })),
    record("audit.removed", ordered({ chain: z.string(), seqs: runs, digest: z.string() })),
    record(
      "audit.pruned",
      ordered({ chain: z.string(), first_seq: seq, seq, hash: z.string(), subtrees: z.array(hash) }),
    ),
    record("audit.held", ordered({ key: z.string(), subject: z.string() })),
    record("audit.released", ordered({ hold: seq })),
    record("audit.acknowledged", ordered({ findings: z.array(finding), heads: treeHeads })),
    record("audit.key_retired", ordered({ key_id: z.string(), public_key: z.string(), heads: treeHeads })),
  ]),
);

export type ChainRecord = z.output<typeof chainSchema>;

function parse<Schema extends z.ZodMiniType>(schema: Schema, envelope: string): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(envelope), { jitless: true }).data;
  } catch {
    return undefined;
  }
}

export function parseChainRecord(envelope: string): ChainRecord | undefined {
  return parse(chainSchema, envelope);
}

export function parseControlRecord(seq: number, envelope: string): ControlRecord | undefined {
  const parsed = parse(controlSchema, envelope);
  return parsed && ({ seq, ...parsed } as ControlRecord);
}

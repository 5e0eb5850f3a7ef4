import * as z from "zod";
import { functionSchema, hasMethod, parseInput } from "../base/input.ts";
import type { Logger } from "../base/warnings.ts";
import { type KeyOptions, keyShape } from "../format/secrets.ts";
import { nameSchema } from "../gate/inputs.ts";
import type { MeterProvider } from "../metrics/instruments.ts";
import { type RequestOptions, requestShape } from "../policy/options.ts";
import type { OutboxSource } from "../ports/outbox.ts";
import type { Sink } from "../ports/sink.ts";
import type { StoreSink } from "../ports/store.ts";
import { DEFAULT_SUBJECT_TYPES } from "../trail/trail.ts";
import { type CheckpointOptions, checkpointsSchema } from "./checkpoint-options.ts";
import { type RetentionOptions, retentionSchema } from "./retention.ts";

/** The app's PostgreSQL database. `pool` is a `pg.Pool`, and `schema` defaults to `"sealtrail"`. */
export type OutboxAddress = { schema?: string } & ({ connectionString: string } | { pool: object });

export interface AuditServiceOptions extends RequestOptions, KeyOptions {
  /** Default: `sqliteSink()`. */
  sink?: Sink | StoreSink;
  /** Processes with the same one share a chain. Default: `SEALTRAIL_INSTANCE`, or else `"default"`. */
  instance?: string;
  /** Fixed for a store when it is created. Default: `true`. */
  enableChainIntegrity?: boolean;
  /** Default: the console. */
  logger?: Logger;
  /** What may wait in memory, when there is no journal or it is full. Default: 100,000 records and 64 MiB. */
  queue?: { maxRecords?: number; maxBytes?: number };
  /** The journal, which holds each record on disk until it is stored. Default: up to 1 GiB. */
  spool?: false | { maxBytes?: number };
  /** Where the events of `log(event, { tx })` wait. Default: in a PostgreSQL store's own database, and else nowhere. */
  outbox?: false | OutboxAddress | OutboxSource;
  gate?: {
    /** How many executions this instance may ever hold. Default: no limit. */
    capacity?: number;
    /** How long each step waits for the store. Default: 2,000. */
    timeoutMs?: number;
    /** Makes each `audit_ref`, which must be new in this instance. Default: the anchor's own id. */
    allocateRef?: () => string;
  };
  /** Applied only when `applyRetentionPolicy` runs. */
  retention?: RetentionOptions;
  /** Hands over a checkpoint on a schedule (default: hourly) and at close, to be kept elsewhere. */
  checkpoints?: CheckpointOptions;
  /** The target types that are people. Default: `["user"]`. */
  subjectTypes?: readonly string[];
  /** Default: the global one, also when it is registered later. */
  meterProvider?: MeterProvider;
}

const MEBIBYTE = 1024 * 1024;
/** The longest delay that a timer takes. */
export const millisecondsSchema = z
  .number()
  .positive()
  .max(2 ** 31 - 1);

function withMethod<Value>(expected: string, ...anyOf: string[]): z.ZodType<Value, Value> {
  return z.custom<Value>((value) => anyOf.some((name) => hasMethod(value, name)), `expected ${expected}`);
}

const optionsSchema = z.strictObject({
  ...requestShape,
  ...keyShape,
  sink: withMethod<Sink | StoreSink>(
    "a sink, such as sqliteSink() or { append }",
    "append",
    "openStore",
  ).optional(),
  instance: nameSchema.prefault(() => process.env.SEALTRAIL_INSTANCE?.trim() || "default"),
  enableChainIntegrity: z.boolean().default(true),
  logger: withMethod<Logger>("an object with warn()", "warn").optional(),
  queue: z
    .strictObject({
      maxRecords: z.int().positive().default(100_000),
      maxBytes: z
        .int()
        .positive()
        .default(64 * MEBIBYTE),
    })
    .prefault({}),
  spool: z
    .union([
      z.literal(false),
      z.strictObject({
        maxBytes: z
          .int()
          .positive()
          .default(1024 * MEBIBYTE),
      }),
    ])
    .prefault({}),
  outbox: z
    .custom<false | OutboxAddress | OutboxSource>(
      (value) =>
        value === false || ["openOutbox", "connectionString", "pool"].some((name) => Object(value)[name]),
      "expected false, { connectionString } or { pool }. Is the environment variable set?",
    )
    .optional(),
  gate: z
    .strictObject({
      capacity: z
        .union([z.int().positive(), z.literal(Number.POSITIVE_INFINITY)])
        .default(Number.POSITIVE_INFINITY),
      timeoutMs: millisecondsSchema.default(2000),
      allocateRef: functionSchema<() => string>().optional(),
    })
    .prefault({}),
  retention: retentionSchema.optional(),
  checkpoints: checkpointsSchema,
  subjectTypes: z.array(z.string().min(1)).default(() => [...DEFAULT_SUBJECT_TYPES]),
  meterProvider: withMethod<MeterProvider>("an OpenTelemetry MeterProvider", "getMeter").optional(),
});

/** The options, checked and with their defaults. */
export type Settings = z.output<typeof optionsSchema>;

export function readOptions(options: AuditServiceOptions): Settings {
  return parseInput("options", optionsSchema, options);
}

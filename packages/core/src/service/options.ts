import * as z from "zod/mini";
import { functionSchema, hasMethod, parseInput } from "../base/input.ts";
import type { Logger } from "../base/warnings.ts";
import { type KeyOptions, keyShape } from "../format/secrets.ts";
import { nameSchema } from "../gate/inputs.ts";
import type { MeterProvider } from "../metrics/instruments.ts";
import { type RequestOptions, requestShape } from "../policy/options.ts";
import type { OutboxSource } from "../ports/outbox.ts";
import { parsePostgresAddress } from "../ports/postgres-address.ts";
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
export const millisecondsSchema = z.number().check(z.positive(), z.lte(2 ** 31 - 1));

function withMethod<Value>(expected: string, ...anyOf: string[]): z.ZodMiniType<Value, Value> {
  return z.custom<Value>((value) => anyOf.some((name) => hasMethod(value, name)), `expected ${expected}`);
}

const optionsSchema = z.strictObject({
  ...requestShape,
  ...keyShape,
  sink: z.optional(
    withMethod<Sink | StoreSink>("a sink, such as sqliteSink() or { append }", "append", "openStore"),
  ),
  instance: z.prefault(nameSchema, () => process.env.SEALTRAIL_INSTANCE?.trim() || "default"),
  enableChainIntegrity: z._default(z.boolean(), true),
  logger: z.optional(withMethod<Logger>("an object with warn()", "warn")),
  queue: z.prefault(
    z.strictObject({
      maxRecords: z._default(z.int().check(z.positive()), 100_000),
      maxBytes: z._default(z.int().check(z.positive()), 64 * MEBIBYTE),
    }),
    {},
  ),
  spool: z.prefault(
    z.union(
      [
        z.literal(false),
        z.strictObject({
          maxBytes: z._default(z.int().check(z.positive()), 1024 * MEBIBYTE),
        }),
      ],
      "expected false, or { maxBytes } with a number of bytes",
    ),
    {},
  ),
  outbox: z.optional(
    z.custom<false | OutboxAddress | OutboxSource>(
      (value) =>
        value === false || ["openOutbox", "connectionString", "pool"].some((name) => Object(value)[name]),
      "expected false, { connectionString } or { pool }. Is the environment variable set?",
    ),
  ),
  gate: z.prefault(
    z.strictObject({
      capacity: z._default(
        z.union(
          [z.int().check(z.positive()), z.literal(Number.POSITIVE_INFINITY)],
          "expected a positive whole number",
        ),
        Number.POSITIVE_INFINITY,
      ),
      timeoutMs: z._default(millisecondsSchema, 2000),
      allocateRef: z.optional(functionSchema<() => string>()),
    }),
    {},
  ),
  retention: z.optional(retentionSchema),
  checkpoints: checkpointsSchema,
  subjectTypes: z._default(z.array(z.string().check(z.minLength(1))), () => [...DEFAULT_SUBJECT_TYPES]),
  meterProvider: z.optional(withMethod<MeterProvider>("an OpenTelemetry MeterProvider", "getMeter")),
});

/** The options, checked and with their defaults. */
export type Settings = z.output<typeof optionsSchema>;

export function readOptions(options: AuditServiceOptions): Settings {
  const settings = parseInput("options", optionsSchema, options);
  const { outbox } = settings;
  if (outbox && !("openOutbox" in outbox)) parsePostgresAddress("outbox options", outbox);
  return settings;
}

import * as z from "zod/mini";
import { functionSchema } from "../base/input.ts";
import { isBucket, type S3Options, s3Schema } from "../base/s3.ts";
import { type Filter, filterSchema, filterShape } from "../ports/filter.ts";
import type { AuditRecord } from "../record/record.ts";

export const FORWARD_FORMATS = ["ndjson", "ocsf", "ecs", "otlp"] as const;
export type ForwardFormat = (typeof FORWARD_FORMATS)[number];
export const RECEIVERS = ["elasticsearch", "opensearch", "splunk", "datadog", "json-array"] as const;
export type ReceiverName = (typeof RECEIVERS)[number];

type HeaderValues = Record<string, string>;

/** Records that a forwarder has given up on. */
export interface Skip {
  /** The forwarder's name. */
  name: string;
  /** `missing` is a hole inside a chain, which verification reports as tampering. */
  reason: "rejected" | "pruned" | "missing";
  chain: string;
  first_seq: number;
  last_seq: number;
  /** When an OTLP receiver refuses part of a batch it does not say which, so this is the most from this range. */
  count: number;
  /** The receiver's HTTP status, if it rejected them. */
  status?: number;
  /** The rejected record, where it is known. */
  record?: AuditRecord;
}

export interface ForwardOptions {
  /** Names the cursor that the store keeps. One for each destination; a new name starts at the beginning. */
  name: string;
  /** Where batches are posted, or `s3://bucket/prefix`. */
  url: string | URL;
  /** What is at the URL. Without it, batches are posted as lines of JSON, or as OTLP. */
  receiver?: ReceiverName;
  /** Default: `ndjson`, the records as they are stored, seals included; `ecs` for Elasticsearch, OpenSearch and Datadog. */
  format?: ForwardFormat;
  /** A function is called for each request, so it should cache a token. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  s3?: S3Options;
  /** Only the records that match. As in a query, `kind` is then `request` and `event` unless it is given. */
  filter?: Filter;
  /** Leaves out older records. Only a name's first start sets it, so `new Date()` is safe across restarts. */
  since?: Date | string | number;
  /** Whether execution records go too. Default: `false`, and `true` for a bucket without a filter. */
  executions?: boolean;
  /** The most records in one request. Default 500, and 5,000 for a bucket. */
  batchSize?: number;
  /** How long it waits, once caught up, before it looks again. Default 1,000, and 60,000 for a bucket. */
  intervalMs?: number;
  /** How long one request may take. Default 30,000. */
  timeoutMs?: number;
  /** Awaited before the cursor passes the records. If it throws, they are tried again. */
  onSkip?(skip: Skip): unknown;
}

function areHeaders(headers: HeaderValues): boolean {
  try {
    new Headers(headers);
    return true;
  } catch {
    // The platform's own message quotes the value.
    return false;
  }
}

const headerValuesSchema = z
  .record(z.string(), z.string("expected a text"), "expected an object of headers, or a function")
  .check(z.refine(areHeaders, "a name or a value has a character that HTTP does not allow"));

/** Not a union, whose error would not name the header at fault. */
const headersSchema = z.custom<NonNullable<ForwardOptions["headers"]>>().check(
  z.superRefine((headers, context) => {
    if (typeof headers === "function") return;
    for (const { path, message } of headerValuesSchema.safeParse(headers).error?.issues ?? [])
      context.addIssue({ code: "custom", path, message });
  }),
);

const urlSchema = z
  .pipe(
    z.transform((url) => (url instanceof URL ? url.href : url)),
    z.url({
      protocol: /^(https?|s3)$/,
      error: "expected an http or https URL, or s3://bucket/prefix",
      abort: true,
    }),
  )
  .check(
    z.refine(
      (url) => !new URL(url).username && !new URL(url).password,
      "put credentials in an Authorization header",
    ),
  );

export const forwardSchema = z.pipe(
  z.strictObject({
    name: z
      .string()
      .check(z.regex(/^[\w.-]{1,64}$/, "expected up to 64 letters, digits, dots, dashes or underscores")),
    url: urlSchema,
    receiver: z.optional(z.enum(RECEIVERS)),
    format: z.optional(z.enum(FORWARD_FORMATS)),
    headers: z.optional(headersSchema),
    s3: z.optional(s3Schema),
    filter: z.optional(filterSchema),
    since: filterShape.since,
    executions: z.optional(z.boolean()),
    batchSize: z.optional(z.int().check(z.gte(1), z.lte(10_000))),
    intervalMs: z.optional(z.int().check(z.gte(1), z.lte(86_400_000))),
    timeoutMs: z._default(z.int().check(z.gte(1), z.lte(600_000)), 30_000),
    onSkip: z.optional(functionSchema<(skip: Skip) => unknown>()),
  }),
  z.transform(({ filter, ...given }) => {
    const toBucket = isBucket(given.url);
    const hasFilter = Object.values(filter ?? {}).some((value) => value !== undefined);
    return {
      ...given,
      filter: hasFilter ? filter : undefined,
      // An archive verifies as a whole only with every chain in it.
      executions: given.executions ?? (toBucket && !hasFilter),
      batchSize: given.batchSize ?? (toBucket ? 5000 : 500),
      intervalMs: given.intervalMs ?? (toBucket ? 60_000 : 1000),
    };
  }),
);

export type ForwardSettings = z.output<typeof forwardSchema>;

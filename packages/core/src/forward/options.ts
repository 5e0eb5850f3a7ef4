import * as z from "zod";
import { functionSchema } from "../base/input.ts";
import type { AuditRecord } from "../record/record.ts";

export const FORWARD_FORMATS = ["ndjson", "ocsf", "ecs", "otlp"] as const;
export type ForwardFormat = (typeof FORWARD_FORMATS)[number];

/** Records that a forwarder has given up on. */
export interface Skip {
  /** The forwarder's name. */
  name: string;
  /** `missing` is a hole inside a chain, which verification reports as tampering. */
  reason: "rejected" | "pruned" | "missing";
  chain: string;
  first_seq: number;
  last_seq: number;
  /** Fewer than the range holds when an OTLP receiver refused part of a batch: it does not say which. */
  count: number;
  /** The receiver's HTTP status, if it rejected them. */
  status?: number;
  /** The rejected record, where it is known. */
  record?: AuditRecord;
}

export interface ForwardOptions {
  /** Names the cursor that the store keeps. One for each destination; a new name starts at the beginning. */
  name: string;
  /** Where batches are posted. For `otlp`, a URL with no path gets `/v1/logs`. */
  url: string | URL;
  /** Default: `ndjson`, the records as they are stored, seals included. */
  format?: ForwardFormat;
  headers?: Record<string, string>;
  /** Whether execution records go too. Default: `false`. */
  executions?: boolean;
  /** The most records in one request. Default 500. */
  batchSize?: number;
  /** How long one request may take. Default 30,000. */
  timeoutMs?: number;
  /** Awaited before the cursor passes the records. If it throws, they are tried again. */
  onSkip?(skip: Skip): unknown;
}

function areHeaders(headers: Record<string, string>): boolean {
  try {
    new Headers(headers);
    return true;
  } catch {
    // The platform's own message quotes the value.
    return false;
  }
}

const urlSchema = z
  .preprocess(
    (url) => (url instanceof URL ? url.href : url),
    z.url({ protocol: /^https?$/, error: "expected an http or https URL" }),
  )
  .transform((url) => new URL(url))
  .refine(({ username, password }) => !username && !password, "put credentials in an Authorization header");

export const forwardSchema = z.strictObject({
  name: z.string().regex(/^[\w.-]{1,64}$/, "expected up to 64 letters, digits, dots, dashes or underscores"),
  url: urlSchema,
  format: z.enum(FORWARD_FORMATS).default("ndjson"),
  headers: z
    .record(z.string(), z.string())
    .refine(areHeaders, "a name or a value has a character that HTTP does not allow")
    .default({}),
  executions: z.boolean().default(false),
  batchSize: z.int().min(1).max(10_000).default(500),
  timeoutMs: z.int().min(1).max(600_000).default(30_000),
  onSkip: functionSchema<(skip: Skip) => unknown>().optional(),
});

export type ForwardSettings = z.output<typeof forwardSchema>;

import type { ExecutionPayload } from "./execution.ts";
import type { SystemFacts } from "./system.ts";
import type { Json, Outcome, Via } from "./values.ts";

export { type Json, OUTCOMES, type Outcome, type Via } from "./values.ts";

export const FORMAT_VERSION = 2;

export const KINDS = ["request", "event", "execution", "system"] as const;
/** What a selection with no `kind` gives. */
export const DEFAULT_KINDS: readonly Kind[] = ["request", "event"];
export const SEVERITIES = ["info", "warning", "error"] as const;

export type Kind = (typeof KINDS)[number];
export type Severity = (typeof SEVERITIES)[number];

export interface Target {
  type: string;
  id: string;
  name?: string;
}

/** What stays for as long as the record does. */
export interface Envelope {
  v: 1 | 2;
  /** A UUIDv7 whose timestamp is `time`. */
  id: string;
  /** UTC, ISO 8601. For a request, when it arrived. */
  time: string;
  /** When an event happened, by its caller's word. */
  occurred_at?: string;
  instance_id: string;
  kind: Kind;
  action: string;
  /** Absent on an anchor, a link and an event that gave a bad one. Only a final observation may say `unknown`. */
  outcome?: Outcome | "unknown";
  severity: Severity;
  tenant_id?: string;
  method?: string;
  route?: string;
  status?: number;
  duration_ms?: number;
  response_size?: number;
  error?: { type: string; code?: string };
  sampling_rate?: number;
  /** On an event: the id of its request's record. */
  parent_id?: string;
  audit_ref?: string;
  /** Parts that were left out because their subject was erased while the record was on its way. */
  erased?: ErasablePart[];
  execution?: ExecutionPayload;
  system?: SystemFacts[keyof SystemFacts];
}

/** Who acted. Erasable. */
export interface Actor {
  principal_id?: string;
  principal_type?: string;
  principal_name?: string;
  via?: Via;
  /** A keyed hash, never the session's id. */
  session_ref?: string;
  ip?: string;
  headers?: Record<string, string>;
  request_id?: string;
  trace_id?: string;
}

/** What they acted on. Erasable. */
export interface Content {
  path?: string;
  query?: Record<string, string | string[]>;
  body?: Json;
  target?: Target;
  /** Up to 32 more. */
  targets?: Target[];
  /** On an event: a store keeps one record for each key, instance and tenant. */
  idempotency_key?: string;
  details?: Json;
}

/** A store made with `enableChainIntegrity: false` gives only `chain` and `seq`. */
export interface Seal {
  chain: string;
  seq: number;
  prev_hash?: string;
  hash?: string;
  mac?: string;
  key_id?: string;
  actor_salt?: string;
  actor_digest?: string;
  content_salt?: string;
  content_digest?: string;
}

export interface AuditRecord extends Envelope, Actor, Content, Seal {}

export const ERASABLE_PARTS = ["actor", "content"] as const;
export type ErasablePart = (typeof ERASABLE_PARTS)[number];

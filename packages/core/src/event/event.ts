import type { DraftActor } from "../record/draft.ts";
import type { IdLike } from "../record/identity.ts";
import type { Envelope, Outcome, Severity } from "../record/record.ts";
import type { PrincipalInput } from "./principal.ts";

/**
 * An app declares its actions and their details here, once. From then on a wrong name or shape fails to
 * compile. Use `undefined` for an action that has no details.
 *
 * @example
 * declare module "sealtrail" {
 *   interface AuditActions {
 *     "payout.approved": { amount: number };
 *     "user.logged_out": undefined;
 *   }
 * }
 */
// biome-ignore lint/suspicious/noEmptyInterface: apps add to it, which only an interface allows
export interface AuditActions {}

type WithDetails<Details> = undefined extends Details ? { details?: Details } : { details: Details };

/** An action with the details that go with it: any, until the app declares its actions. */
export type ActionWithDetails = [keyof AuditActions] extends [never]
  ? { action: string; details?: unknown }
  : { [Name in keyof AuditActions]: { action: Name } & WithDetails<AuditActions[Name]> }[keyof AuditActions];

export interface TargetInput {
  type: string;
  id: IdLike;
  /** For people to read, also once the target is gone. */
  name?: string | null;
}

/** What a handler can say. Who acted, and when, is never taken from it. */
export type AuditEvent = ActionWithDetails & {
  /** Default: `success`. */
  outcome?: Outcome;
  /** Default: follows the outcome. */
  severity?: Severity;
  target?: TargetInput;
  /** Up to 32 more. */
  targets?: readonly TargetInput[];
  /** Only what differs between `before` and `after` is stored, redacted, under those names in `details`. */
  before?: unknown;
  after?: unknown;
};

/** An event outside any request, which can name who acted. */
export type ServiceEvent = AuditEvent & {
  principal?: PrincipalInput;
  /** The same as a `principal` that is an id alone. */
  principal_id?: IdLike;
  tenant_id?: IdLike;
  /** A store keeps one event for each key, so a job or a queue may repeat the call. */
  idempotency_key?: IdLike;
  /** When it happened: a Date, or ISO 8601 with a time zone. `time` is still the moment of the call. */
  occurred_at?: Date | string;
};

/** What a request gives to its events, as it is to be stored. */
export interface EventOrigin {
  actor: DraftActor;
  tenant_id?: string;
  parent_id?: string;
  audit_ref?: string;
  /** Why a fact is missing, such as a `principal` function that threw. */
  error?: Envelope["error"];
}

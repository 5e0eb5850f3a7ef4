import type { AuditError } from "../base/errors.ts";
import { LazyPromise } from "../base/lazy-promise.ts";
import { type Draft, toDraft } from "../record/draft.ts";
import { newStamp } from "../record/id.ts";
import { toIdentity } from "../record/identity.ts";
import { fitsIn, MAX_VALUE_BYTES, TRUNCATED } from "../record/limits.ts";
import { FORMAT_VERSION, type Json, SEVERITIES } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";
import type { AuditEvent, EventOrigin, ServiceEvent } from "./event.ts";
import {
  FieldReader,
  invalidField,
  oneOf,
  readAction,
  readOutcome,
  readTarget,
  readTargets,
  readTime,
  SEVERITY_OF,
  unknownFieldCheck,
} from "./fields.ts";
import type { LogOptions } from "./log-options.ts";
import { type Principal, principalFacts, readPrincipal, type SessionHasher } from "./principal.ts";

const EVENT_FIELDS = ["action", "outcome", "severity", "target", "targets", "details", "before", "after"];
const SERVICE_FIELDS = ["principal", "principal_id", "tenant_id", "idempotency_key", "occurred_at"];

export interface EventLogSettings {
  instance: string;
  redactor: Redactor;
  hashSession: SessionHasher;
  /** Never throws. The result can be ignored, or awaited until the record is durable. */
  store(draft: Draft): Promise<void>;
  /** The same, in the app's transaction. It rejects if `tx` is none. */
  storeIn(tx: unknown, draft: Draft): Promise<void>;
  warn(message: string): void;
}

export interface DraftedEvent {
  /** Absent if the event has no usable action. */
  draft?: Draft;
  /** The first bad field, which has been logged. */
  fault?: AuditError;
}

type TrustedFacts = EventOrigin & { idempotency_key?: string; occurred_at?: string };

/**
 * Turns an app's events into records. With an `origin`, the event is a handler's and says only what happened.
 * With none, it comes from `service.log()` and is trusted to say who acted. No method throws.
 */
export class EventLog {
  readonly hashSession: SessionHasher;
  readonly #settings: EventLogSettings;
  readonly #checkHandlerFields: (event: unknown) => void;
  readonly #checkServiceFields: (event: unknown) => void;

  constructor(settings: EventLogSettings) {
    const { redactor, warn } = settings;
    const serviceFields = [...EVENT_FIELDS, ...SERVICE_FIELDS];
    this.#settings = settings;
    this.hashSession = settings.hashSession;
    this.#checkHandlerFields = unknownFieldCheck("audit.log()", EVENT_FIELDS, redactor, warn);
    this.#checkServiceFields = unknownFieldCheck("service.log()", serviceFields, redactor, warn);
  }

  /** For an event with a bad field, the result rejects once what was usable is stored. */
  log(event: ServiceEvent, origin?: EventOrigin, options?: LogOptions): Promise<void> {
    const { draft, fault } = this.draft(event, origin);
    const stored = draft === undefined ? undefined : this.#store(draft, options);
    if (!fault) return stored as Promise<void>;
    return new LazyPromise(async () => {
      await stored;
      throw fault;
    });
  }

  /** For an event of our own, whose action is reserved. */
  logReserved(action: `audit.${string}`, details: Json, origin: EventOrigin): Promise<void> {
    return this.#settings.store(this.#draft(action, { details } as AuditEvent, origin, new FieldReader()));
  }

  /** Stores nothing. An event with a bad field is kept without it, marked, so that bad input cannot hide it. */
  draft(event: ServiceEvent, origin?: EventOrigin): DraftedEvent {
    const { redactor, warn } = this.#settings;
    const fields = new FieldReader();
    const action = fields.read("action", () => readAction(event.action, redactor));
    const draft = action && this.#draft(action, event, origin ?? this.#namedIn(event, fields), fields);
    const [fault] = fields.faults;
    if (fault)
      warn(`${fault.message} ${draft ? "It is recorded without that field." : "It is not recorded."}`);
    if (draft)
      fields.read("fields", () => (origin ? this.#checkHandlerFields : this.#checkServiceFields)(event));
    return { draft, fault };
  }

  /** Options that lack a `tx` are an error, never a commit. A number is the index that `forEach` passes. */
  #store(draft: Draft, options: LogOptions | undefined): Promise<void> {
    const { store, storeIn } = this.#settings;
    return Object(options) === options ? storeIn(options?.tx, draft) : store(draft);
  }

  #namedIn(event: ServiceEvent, fields: FieldReader): TrustedFacts {
    const { redactor, hashSession } = this.#settings;
    const idOf = (field: "principal_id" | "tenant_id" | "idempotency_key"): string | undefined =>
      fields.read(field, () => readNamedId(field, event[field]));
    const id = idOf("principal_id");
    const principal = fields.read("principal", () => readNamedPrincipal(event.principal));
    if (principal && id !== undefined && id !== principal.id)
      fields.faults.push(invalidField("principal_id", "it differs from principal, so give only one of them"));
    return {
      actor: principal ? principalFacts(principal, redactor, hashSession) : { principal_id: id },
      tenant_id: idOf("tenant_id"),
      idempotency_key: idOf("idempotency_key"),
      occurred_at: fields.read("occurred_at", () => readTime("occurred_at", event.occurred_at)),
    };
  }

  #draft(action: string, event: AuditEvent, trusted: TrustedFacts, fields: FieldReader): Draft {
    const { instance, redactor } = this.#settings;
    const outcome = fields.read("outcome", () => readOutcome(event.outcome) ?? "success");
    const severity = fields.read("severity", () => oneOf("severity", event.severity, SEVERITIES));
    const details = fields.read("details", () => readDetails(event, redactor));
    const target = fields.read("target", () => readTarget(event.target, redactor));
    const targets = fields.read("targets", () => readTargets(event.targets, redactor, fields));
    const [fault] = fields.faults;
    const { id, time } = newStamp();
    return toDraft(
      {
        action,
        audit_ref: trusted.audit_ref,
        error: fault ? { code: fault.code, type: fault.name } : trusted.error,
        id,
        instance_id: instance,
        kind: "event",
        occurred_at: trusted.occurred_at,
        outcome,
        parent_id: trusted.parent_id,
        severity: severity ?? SEVERITY_OF[outcome ?? "unknown"],
        tenant_id: trusted.tenant_id,
        time,
        v: FORMAT_VERSION,
      },
      trusted.actor,
      { details, idempotency_key: trusted.idempotency_key, target, targets },
    );
  }
}

function readNamedId(field: string, value: unknown): string | undefined {
  const id = toIdentity(value);
  if (id === undefined && value !== undefined && value !== null) throw invalidField(field, "expected an id");
  return id;
}

function readNamedPrincipal(value: unknown): Principal | undefined {
  if (value === undefined || value === null) return undefined;
  const principal = new FieldReader().read("principal", () => readPrincipal(value));
  if (principal) return principal;
  throw invalidField("principal", "expected an id, or { id, type, name, session, via }");
}

function readDetails({ details, before, after }: AuditEvent, redactor: Redactor): Json | undefined {
  const own = redactor.value(details);
  if (before === undefined && after === undefined) return own;
  const changes = redactor.changes(before, after) as Record<string, Json>;
  const canMerge =
    typeof own === "object" && own && !Array.isArray(own) && !("before" in own || "after" in own);
  const merged = { ...(own === undefined || canMerge ? own : { details: own }), ...changes };
  return fitsIn(JSON.stringify(merged), MAX_VALUE_BYTES) ? merged : { ...changes, [TRUNCATED]: TRUNCATED };
}

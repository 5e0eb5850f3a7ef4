import type { EventOrigin } from "../event/event.ts";
import {
  FieldReader,
  readAction,
  readOutcome,
  readTarget,
  readTargets,
  unknownFieldCheck,
} from "../event/fields.ts";
import type { Instruments } from "../metrics/instruments.ts";
import type { RequestSettings } from "../policy/options.ts";
import { severityOf } from "../policy/outcome.ts";
import { askSampler, isDrawn } from "../policy/sampling.ts";
import { searchOf } from "../policy/scope.ts";
import { type Draft, toDraft } from "../record/draft.ts";
import type { Stamp } from "../record/id.ts";
import { cutText } from "../record/limits.ts";
import { FORMAT_VERSION, type Json, type Outcome, type Target } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";
import { REDACTED } from "../redaction/spans.ts";
import type { Ending, Exchange } from "./exchange/exchange.ts";
import type { Route } from "./framework.ts";
import type { RequestFields } from "./handler-context.ts";
import type { RequestBody } from "./request-body.ts";

const MAX_METHOD_BYTES = 64;
/** Where tRPC and GraphQL carry their inputs in a GET. */
const INPUT_PARAMETERS = ["input", "query", "variables", "extensions"];
const SET_FIELDS = ["action", "outcome", "target", "targets", "details"] as const;

/** What writing a request's record needs. */
export interface RecordSetup {
  instance: string;
  options: RequestSettings;
  redactor: Redactor;
  instruments: Instruments;
  /** Absent where the app has its own `principal` function. */
  missingPrincipal: { note(facts: RequestFacts): void } | undefined;
  /** Never throws. The result can be ignored, or awaited until the record is durable. */
  store(draft: Draft): Promise<void>;
  /** Says each message once. */
  warn(message: string): void;
}

/** What a handler has set, already redacted. */
export interface Enrichment {
  action?: string;
  outcome?: Outcome;
  target?: Target;
  targets?: Target[];
  details?: Json;
}

/** Never throws: a bad field is left out, and the others are kept. */
export type SetFields = (enrichment: Enrichment, given: RequestFields) => void;

export interface RequestFacts {
  stamp: Stamp;
  exchange: Exchange;
  method: string;
  path: string;
  route: Route | undefined;
  origin: EventOrigin;
  ending: Ending;
  outcome: Outcome;
  duration_ms: number;
  enrichment: Enrichment | undefined;
  body: RequestBody | undefined;
  isGated: boolean;
  hasEvents: boolean;
  hasOperations: boolean;
}

export function defaultAction(method: string, template: string | undefined): string {
  return template === undefined ? method : `${method} ${template}`;
}

export function createSetFields(redactor: Redactor, warn: (message: string) => void): SetFields {
  const checkNames = unknownFieldCheck("audit.set()", SET_FIELDS, redactor, warn);
  const readers: {
    [Name in keyof Required<Enrichment>]: (given: unknown, fields: FieldReader) => Enrichment[Name];
  } = {
    action: (action) => readAction(action, redactor),
    outcome: readOutcome,
    target: (target) => readTarget(target, redactor),
    targets: (targets, fields) => readTargets(targets, redactor, fields),
    details: (details) => redactor.value(details),
  };
  return (enrichment, given) => {
    const fields = new FieldReader();
    for (const name of SET_FIELDS) {
      fields.read(name, () => {
        const value = given[name];
        if (value !== undefined) Object.assign(enrichment, { [name]: readers[name](value, fields) });
      });
    }
    fields.read("fields", () => checkNames(given));
    for (const { message } of fields.faults) warn(`audit.set() left out a field. ${message}`);
  };
}

/** Stores a finished request's record. Gives `undefined` if a sampling function drops it. */
export function storeRequest(setup: RecordSetup, facts: RequestFacts): Promise<void> | undefined {
  const { options, instruments, missingPrincipal } = setup;
  missingPrincipal?.note(facts);
  const rate = samplingRateOf(setup, facts);
  // A fixed rate was drawn when the request arrived.
  if (typeof options.samplingRate === "function" && !isDrawn(rate)) {
    instruments.requestUnsampled();
    return undefined;
  }
  const stored = setup.store(draftRequest(setup, facts, rate));
  instruments.requestRecorded(facts.outcome);
  return stored;
}

function samplingRateOf({ options: { samplingRate }, warn }: RecordSetup, facts: RequestFacts): number {
  if (facts.isGated) return 1;
  if (typeof samplingRate === "number") return samplingRate;
  // An event already names this record as its parent.
  if (facts.hasEvents) return 1;
  const { method, path, route, ending, outcome, duration_ms, origin } = facts;
  const request = { method, path, route: route?.template, status: ending.status, outcome, duration_ms };
  const who = { principal_id: origin.actor.principal_id, tenant_id: origin.tenant_id };
  return askSampler(samplingRate, { ...request, ...who }, warn);
}

function draftRequest(
  { instance, options, redactor }: RecordSetup,
  facts: RequestFacts,
  rate: number,
): Draft {
  const { stamp, exchange, origin, ending, outcome, enrichment } = facts;
  const { status } = ending;
  const method = cutText(facts.method, MAX_METHOD_BYTES);
  const template = facts.route?.template;
  if (template) redactor.learnRoute(template);
  const route = template && cutText(template);
  const query = redactor.query(searchOf(exchange.url));
  // Each operation records its own input, under names that the caller did not choose and so can be masked by.
  if (facts.hasOperations && query)
    for (const name of INPUT_PARAMETERS) if (name in query) query[name] = REDACTED;
  origin.actor.headers = redactor.headers(exchange.rawHeaders());
  return toDraft(
    {
      action: enrichment?.action ?? defaultAction(method, route),
      audit_ref: origin.audit_ref,
      duration_ms: facts.duration_ms,
      error: origin.error,
      id: stamp.id,
      instance_id: instance,
      kind: "request",
      method,
      outcome,
      response_size: options.recordResponseSize ? ending.size : undefined,
      route,
      sampling_rate: rate < 1 ? rate : undefined,
      severity: severityOf(status, outcome),
      status,
      tenant_id: origin.tenant_id,
      time: stamp.time,
      v: FORMAT_VERSION,
    },
    origin.actor,
    {
      body: facts.hasOperations ? undefined : facts.body?.copy,
      details: enrichment?.details,
      path: redactor.path(facts.path, facts.route?.params),
      query,
      target: enrichment?.target,
      targets: enrichment?.targets,
    },
  );
}

import { AuditError } from "../base/errors.ts";
import type { EventOrigin } from "../event/event.ts";
import { readAction, readTarget } from "../event/fields.ts";
import { outcomeOf, severityOf } from "../policy/outcome.ts";
import { searchOf } from "../policy/scope.ts";
import { type Draft, toDraft } from "../record/draft.ts";
import type { Stamp } from "../record/id.ts";
import { cutText } from "../record/limits.ts";
import { FORMAT_VERSION, type Json, type Target } from "../record/record.ts";
import type { Recorder } from "../service/recorder.ts";
import type { RequestFields } from "./context.ts";
import type { Ending, Exchange } from "./exchange/exchange.ts";
import type { Route } from "./framework.ts";

const MAX_METHOD_BYTES = 64;

/** What a handler has set, already redacted. */
export interface Enrichment {
  action?: string;
  target?: Target;
  details?: Json;
}

export interface RequestFacts {
  stamp: Stamp;
  exchange: Exchange;
  path: string;
  route: Route;
  origin: EventOrigin;
  ending: Ending;
  duration_ms: number;
  sampling_rate: number | undefined;
  enrichment: Enrichment | undefined;
}

export function defaultAction(method: string, template: string | undefined): string {
  return template === undefined ? method : `${method} ${template}`;
}

/** Never throws: a bad field is left out, and the others are kept. */
export function enrich(enrichment: Enrichment, fields: RequestFields, { redactor, warn }: Recorder): void {
  const take = <Name extends keyof Enrichment>(
    name: Name,
    read: (given: unknown) => Enrichment[Name],
  ): void => {
    try {
      const given = fields[name];
      if (given !== undefined) enrichment[name] = read(given);
    } catch (error) {
      const fault = error instanceof AuditError ? error.message : `Its ${name} could not be read.`;
      warn(`audit.set() left out a field. ${fault}`);
    }
  };
  take("action", (action) => readAction(action, redactor));
  take("target", (target) => readTarget(target, redactor));
  take("details", redactor.value);
}

export function draftRequest(facts: RequestFacts, body: Json | undefined, recorder: Recorder): Draft {
  const { stamp, exchange, origin, ending, enrichment } = facts;
  const { settings, redactor } = recorder;
  const { status } = ending;
  const outcome = outcomeOf(status, ending.isComplete);
  const method = cutText(exchange.method, MAX_METHOD_BYTES);
  const route = facts.route.template && cutText(facts.route.template);
  return toDraft(
    {
      action: enrichment?.action ?? defaultAction(method, route),
      audit_ref: origin.audit_ref,
      duration_ms: facts.duration_ms,
      error: origin.error,
      id: stamp.id,
      instance_id: settings.instance,
      kind: "request",
      method,
      outcome,
      response_size: settings.recordResponseSize ? ending.size : undefined,
      route,
      sampling_rate: facts.sampling_rate,
      severity: severityOf(status, outcome),
      status,
      tenant_id: origin.tenant_id,
      time: stamp.time,
      v: FORMAT_VERSION,
    },
    {
      headers: redactor.headers(exchange.rawHeaders()),
      ...origin.actor,
    },
    {
      body,
      details: enrichment?.details,
      path: redactor.path(facts.path, facts.route.params),
      query: redactor.query(searchOf(exchange.url)),
      target: enrichment?.target,
    },
  );
}

import type { PrincipalFacts } from "../event/principal.ts";
import { normalizeAddress, unmapped } from "../policy/client-address.ts";
import type { DraftActor } from "../record/draft.ts";
import { isHexId, traceIdOf } from "../record/hex-ids.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import type { Exchange } from "./exchange/exchange.ts";
import type { Setup } from "./setup.ts";

/** A request, as far as reading its facts goes. `context` is absent if it never reached the framework. */
interface Source<Context> {
  setup: Pick<Setup<Context>, "framework" | "findClient" | "redactor" | "warn">;
  exchange: Exchange;
  context: Context | undefined;
}

const REQUEST_ID = /^[\x21-\x7e]{1,128}$/;

/** Asks the adapter for one fact. Its failure must cost neither the record nor the response. */
export function ask<Context, Fact extends "route" | "body" | "clientAddress" | "requestId">(
  { setup, context }: Source<Context>,
  fact: Fact,
): ReturnType<NonNullable<Setup<Context>["framework"][Fact]>> | undefined {
  try {
    return context === undefined ? undefined : (setup.framework[fact]?.(context) as never);
  } catch (error) {
    const { type } = errorFacts(error, setup.redactor);
    setup.warn(`The adapter could not read a request's ${fact} (${type}), so its record lacks that.`);
    return undefined;
  }
}

function addressOf<Context>(source: Source<Context>): string | undefined {
  const { exchange, setup } = source;
  const peer = exchange.peer && unmapped(exchange.peer);
  const forwardedFor = exchange.header("x-forwarded-for");
  if (forwardedFor === undefined) return peer;
  if (setup.findClient) return setup.findClient(peer, forwardedFor);
  const resolved = ask(source, "clientAddress");
  return resolved === undefined || resolved === exchange.peer ? peer : normalizeAddress(resolved);
}

function requestIdOf<Context>(source: Source<Context>): string | undefined {
  const id = ask(source, "requestId") ?? source.exchange.header("x-request-id");
  if (typeof id !== "string") return undefined;
  return isHexId(id) || (REQUEST_ID.test(id) && source.setup.redactor.text(id) === id) ? id : undefined;
}

/** The actor part, without headers. It runs none of the app's readers. */
export function actorOf<Context>(source: Source<Context>, who: PrincipalFacts, recordId: string): DraftActor {
  const traceparent = source.exchange.header("traceparent");
  return {
    headers: undefined,
    ip: addressOf(source),
    principal_id: who.principal_id,
    principal_name: who.principal_name,
    principal_type: who.principal_type,
    request_id: requestIdOf(source) ?? recordId,
    session_ref: who.session_ref,
    trace_id: traceparent === undefined ? undefined : traceIdOf(traceparent),
    via: who.via,
  };
}

import type { EventOrigin } from "../event/event.ts";
import { normalizeAddress, unmapped } from "../policy/client-address.ts";
import { isPlainId, traceIdOf } from "../record/hex-ids.ts";
import { toIdentity } from "../record/identity.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import type { Exchange } from "./exchange/exchange.ts";
import type { Setup } from "./setup.ts";

const REQUEST_ID = /^[\x21-\x7e]{1,128}$/;

export type Identity = Pick<EventOrigin, "error" | "tenant_id"> & { principal_id?: string };

/** Who is making a request. The latest identity counts, and one that the app has since cleared still does. */
export class Caller<Context> {
  readonly #setup: Setup<Context>;
  readonly #exchange: Exchange;
  #principal: string | undefined;
  #tenant: string | undefined;
  #fault: EventOrigin["error"];
  #isPinned: boolean = false;

  constructor(setup: Setup<Context>, exchange: Exchange) {
    this.#setup = setup;
    this.#exchange = exchange;
  }

  /** Authentication may not have run yet, so a reader that throws is no news. */
  remember(context: Context): void {
    if (this.#isPinned) return;
    try {
      this.#principal = readId(this.#setup.principal(context)) ?? this.#principal;
      this.#tenant = readId(this.#setup.tenant(context)) ?? this.#tenant;
    } catch {}
  }

  /** For the gate: only an identity that holds now is verified, and the request then keeps it. */
  pin(context: Context): Identity {
    this.#principal = this.#tenant = undefined;
    this.#read(context);
    this.#isPinned = true;
    return { error: this.#fault, principal_id: this.#principal, tenant_id: this.#tenant };
  }

  /** Call this only in the request's own async context, where the app's readers may look. */
  refresh(context: Context | undefined): void {
    if (context !== undefined && !this.#isPinned) this.#read(context);
  }

  /** Runs none of the app's readers. `context` is absent if the request never reached the framework. */
  origin(context: Context | undefined, ownId: string): EventOrigin {
    const traceparent = this.#exchange.header("traceparent");
    return {
      audit_ref: undefined,
      error: this.#fault,
      parent_id: undefined,
      tenant_id: this.#tenant,
      actor: {
        ip: this.#address(context),
        principal_id: this.#principal,
        request_id: this.#requestId(context) ?? ownId,
        trace_id: traceparent === undefined ? undefined : traceIdOf(traceparent),
      },
    };
  }

  #read(context: Context): void {
    this.#fault = undefined;
    this.#principal = this.#readOr("principal", context, this.#principal);
    this.#tenant = this.#readOr("tenant", context, this.#tenant);
  }

  #readOr(name: "principal" | "tenant", context: Context, known: string | undefined): string | undefined {
    const { recorder, principal, tenant } = this.#setup;
    try {
      return readId(name === "principal" ? principal(context) : tenant(context)) ?? known;
    } catch (error) {
      if (known !== undefined) return known;
      const { type } = errorFacts(error, recorder.redactor);
      const what = error instanceof UnusableId ? error.message : `threw (${type})`;
      recorder.warn(`${name}() ${what}. It must return an id, or undefined if there is none.`);
      this.#fault ??= { code: `${name}_unreadable`, type };
      return undefined;
    }
  }

  #address(context: Context | undefined): string | undefined {
    const { findClient, framework } = this.#setup;
    const peer = this.#exchange.peer && unmapped(this.#exchange.peer);
    const forwardedFor = this.#exchange.header("x-forwarded-for");
    if (forwardedFor === undefined) return peer;
    if (findClient) return findClient(peer, forwardedFor);
    try {
      const resolved = context === undefined ? undefined : framework.clientAddress?.(context);
      return resolved === undefined || resolved === this.#exchange.peer ? peer : normalizeAddress(resolved);
    } catch {
      return peer;
    }
  }

  #requestId(context: Context | undefined): string | undefined {
    const { framework, recorder } = this.#setup;
    const given = context === undefined ? undefined : framework.requestId?.(context);
    const id = given ?? this.#exchange.header("x-request-id");
    if (typeof id !== "string") return undefined;
    const isUsable = isPlainId(id) || (REQUEST_ID.test(id) && recorder.redactor.text(id) === id);
    return isUsable ? id : undefined;
  }
}

class UnusableId extends Error {}

function readId(value: unknown): string | undefined {
  if (value === undefined || value === null || value === "" || value === false) return undefined;
  const id = toIdentity(value);
  if (id !== undefined) return id;
  if (!(value instanceof Promise)) throw new UnusableId("returned something that is no id");
  value.catch(() => {});
  throw new UnusableId("returned a promise");
}

import {
  type Principal,
  type PrincipalFacts,
  principalFacts,
  readId,
  readPrincipal,
  UnusableId,
} from "../event/principal.ts";
import type { Envelope } from "../record/record.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { type FoundCaller, findCaller, findOwnTenant } from "./default-readers.ts";
import type { Setup } from "./setup.ts";

type CallerSetup<Context> = Pick<
  Setup<Context>,
  "framework" | "principal" | "tenant" | "redactor" | "events" | "warn"
>;
type Reader = "principal" | "tenant";

/** What the readers give at one moment. */
interface Reading {
  principal?: Principal;
  tenant?: string;
  /** What each reader threw. */
  thrown?: Partial<Record<Reader, unknown>>;
}

/**
 * Who is making a request. The actor is whoever the caller was when the route's handler began. If that was
 * nobody, it is whoever they then become. Methods that take a context run the app's readers, so call them
 * only in the request's own async context.
 */
export class Caller<Context> {
  tenant: string | undefined;
  /** Why the principal or the tenant is missing, if its reader failed. */
  fault: Envelope["error"];
  /** The context of a tRPC or GraphQL call. The default readers look there for what the request lacks. */
  inner: Readonly<Record<string, unknown>> | undefined;
  readonly #setup: CallerSetup<Context>;
  #principal: Principal | undefined;
  /** Given to `identify()`. It takes precedence over the readers. */
  #identified: Principal | undefined;
  #isFixed: boolean = false;
  #isVerified: boolean = false;
  /** Of the last reading of the principal. */
  #isGuess: boolean = false;
  #facts: { of: Principal | undefined; facts: PrincipalFacts } | undefined;
  /** Present while the router has the request: `user` as the last middleware left it. */
  #routing: { user: unknown } | undefined;
  #loaded: { user: unknown; replaced: unknown } | undefined;

  constructor(setup: CallerSetup<Context>) {
    this.#setup = setup;
  }

  /** The principal as it is to be stored. */
  get facts(): PrincipalFacts {
    const of = this.#principal;
    const { redactor, events } = this.#setup;
    if (!this.#facts || this.#facts.of !== of)
      this.#facts = { of, facts: principalFacts(of, redactor, events.hashSession) };
    return this.#facts.facts;
  }

  /** A `user` that appears from now until the next middleware is the router's, loaded for a path parameter. */
  routingStarted(context: Context): void {
    try {
      if (!this.#isFixed) this.#routing = { user: this.#lookUp(context, "user") };
    } catch {
      // The next reading meets the same fault, and reports it.
    }
  }

  /** Before a middleware or the handler. Authentication may not have run, so a reader that throws is no news. */
  observe(context: Context, isHandler: boolean): void {
    if (this.#isFixed) return;
    const { principal, tenant } = this.#read(context, true);
    this.#routing = undefined;
    this.#principal = principal ?? this.#principal;
    this.tenant = tenant ?? this.tenant;
    this.#isFixed = isHandler && this.#principal !== undefined;
  }

  /** For a request that never reached the framework. Authentication had only Node's own to leave the user on. */
  observeBare(incoming: object | undefined): void {
    this.inner = Object(incoming);
    this.observe(incoming as Context, true);
  }

  /** Before a record is made. It fills in what is still unknown, and replaces nothing. */
  complete(context: Context): void {
    if (this.#isVerified) return;
    this.fault = undefined;
    if (this.#principal && this.tenant !== undefined) return;
    const { principal, tenant, thrown } = this.#read(context, this.#principal === undefined);
    this.#principal ??= principal;
    this.tenant ??= tenant;
    if (thrown && "principal" in thrown && !this.#principal) this.#report("principal", thrown.principal);
    if (thrown && "tenant" in thrown && this.tenant === undefined) this.#report("tenant", thrown.tenant);
  }

  /** At a gate, only an identity that holds now counts, and the request then keeps it. False for a guess. */
  verify(context: Context): boolean {
    this.#principal = this.tenant = undefined;
    this.complete(context);
    this.#isFixed = this.#isVerified = true;
    return this.#isProven();
  }

  /** Whether anyone is authenticated now. It changes nothing, since operations share their request's actor. */
  isAuthenticated(context: Context): boolean {
    return this.#read(context, true).principal !== undefined && this.#isProven();
  }

  /** Naming the caller who is known confirms them, and adds to their facts. */
  identify(given: unknown): void {
    if (this.#isVerified) return;
    try {
      const [named, known] = [readPrincipal(given), this.#principal];
      if (!named || (this.#isFixed && named.id !== known?.id)) return;
      const facts = Object.entries(named).filter(([, value]) => value !== undefined);
      this.#identified = named.id === known?.id ? { ...known, ...Object.fromEntries(facts) } : named;
      this.#principal = this.#identified;
    } catch {
      this.#setup.warn("audit.identify() takes an id, or { id, type, name, session, via }.");
    }
  }

  #isProven(): boolean {
    if (!this.#isGuess || this.#identified) return true;
    this.#setup.warn(
      "The gate answered 401 to a caller who is known only from the app's own session, or by a name alone. " +
        "Once their sign-in is complete, call audit.identify(id) before the gate, or give the option principal.",
    );
    return false;
  }

  /** Without `wantsPrincipal`, the organisation of a user who has been swapped in is not read either. */
  #read(context: Context, wantsPrincipal: boolean): Reading {
    const { principal, tenant } = this.#setup;
    const reading: Reading = { principal: undefined, tenant: undefined, thrown: undefined };
    const get = (name: string): unknown => this.#lookUp(context, name) ?? this.inner?.[name];
    let found: FoundCaller | undefined;
    try {
      if (wantsPrincipal) {
        found = principal ? undefined : findCaller(get);
        this.#isGuess = found?.isGuess === true;
        reading.principal =
          this.#identified ?? readPrincipal(principal ? principal(context) : found?.principal);
      }
    } catch (error) {
      reading.thrown = { principal: error };
    }
    try {
      if (tenant) reading.tenant = readId(tenant(context));
      else reading.tenant = readId(wantsPrincipal ? (found ?? findCaller(get)).tenant : findOwnTenant(get));
    } catch (error) {
      reading.thrown = { ...reading.thrown, tenant: error };
    }
    return reading;
  }

  /** A user that the router loaded is the one acted on, so the default readers see the one that it replaced. */
  #lookUp(context: Context, name: string): unknown {
    const value = this.#setup.framework.get?.(context, name);
    if (name !== "user") return value;
    if (this.#loaded && value === this.#loaded.user) return this.#loaded.replaced;
    if (!this.#routing || value === this.#routing.user) return value;
    this.#loaded = { user: value, replaced: this.#routing.user };
    return this.#loaded.replaced;
  }

  #report(reader: Reader, thrown: unknown): void {
    const { redactor, warn } = this.#setup;
    const { type } = errorFacts(thrown, redactor);
    const what = thrown instanceof UnusableId ? `returned ${thrown.message}` : `threw (${type})`;
    warn(`${reader}() ${what}. It must return an id, or undefined if there is none.`);
    this.fault ??= { code: `${reader}_unreadable`, type };
  }
}

import type { PrincipalFields, ViaInput } from "../event/principal.ts";

// biome-ignore lint/suspicious/noExplicitAny: other libraries' objects, whose fields are checked after reading
type Loose = any;

/** Gives what middleware has left on a request under a name. */
export type Lookup = (name: string) => Loose;

export interface FoundCaller {
  principal: PrincipalFields | undefined;
  tenant: unknown;
  /** Whether the principal may be there before a sign-in is complete. It then names an actor, and passes no gate. */
  isGuess?: boolean;
}

/** A user or a token's claims, and the object around it, which may hold the session and the organisation. */
interface Candidate {
  user: Loose;
  holder?: Loose;
  /** Present for a session, or a user with no id. Otherwise authentication has left it, which proves it. */
  isGuess?: boolean;
}

const CLERK_MARK = Symbol.for("@clerk/express.auth");

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function idOf(user: Loose): Loose {
  return user.id ?? user.sub ?? user.userId ?? user.user_id ?? user.uid ?? user._id;
}

/** A user, claims, or a sign-in result with a `user` inside, as better-auth and WorkOS give. */
function fromUser(value: Loose): Candidate | undefined {
  if (!isObject(value)) return undefined;
  // Only an object: express-basic-auth leaves a name in `auth.user` before it has checked the password.
  return idOf(value) === undefined && isObject(value.user)
    ? { user: value.user, holder: value }
    : { user: value };
}

/** In a token `sub` is the user, and `id` may be the token's own. */
function fromClaims(claims: Loose): Candidate | undefined {
  return claims?.sub ? { user: { id: claims.sub, name: claims.name }, holder: claims } : fromUser(claims);
}

function fromAuth(auth: Loose): Candidate | undefined {
  if (typeof auth === "function") return auth[CLERK_MARK] ? fromUser(auth()) : undefined;
  // express-oauth2-jwt-bearer keeps the claims beside the raw token.
  return fromClaims(auth?.token && auth.payload ? auth.payload : auth);
}

/** Auth.js and better-auth give a session only after a whole sign-in. An app may fill its own before a second factor. */
function isLibrarySession({ user, expires, session }: Loose): boolean {
  return isObject(user) && (typeof expires === "string" || session?.expiresAt !== undefined);
}

/** A session's own `id` is never the user's. */
function fromSession(session: Loose): Candidate | undefined {
  if (!isObject(session)) return undefined;
  const read = (name: string): Loose =>
    session[name] ?? (typeof session.get === "function" ? session.get(name) : undefined);
  const user = read("user") ?? read("userId") ?? read("user_id") ?? read("uid");
  if (user === undefined || user === null || typeof user === "boolean") return undefined;
  // An ObjectId is an object too, and its `id` gives the same text.
  return { user: isObject(user) ? user : { id: user }, holder: session, isGuess: !isLibrarySession(session) };
}

/** In order of precedence. */
const SOURCES: readonly ((get: Lookup) => Candidate | undefined)[] = [
  // passport, @fastify/jwt, and apps that store what better-auth, Supabase, Firebase or WorkOS gave them
  (get) => fromUser(get("user")),
  // express-jwt, express-oauth2-jwt-bearer, and Clerk on Express and Fastify
  (get) => fromAuth(get("auth")),
  // hono/jwt and hono/jwk
  (get) => fromClaims(get("jwtPayload")),
  // Clerk on Hono
  (get) => {
    const auth = get("clerkAuth");
    return fromUser(typeof auth === "function" ? auth() : auth);
  },
  // @hono/auth-js
  (get) => {
    const auth = get("authUser");
    return (
      auth && (fromUser(auth.user) ?? (auth.token?.sub ? fromClaims(auth.token) : fromSession(auth.session)))
    );
  },
  // express-openid-connect
  (get) => fromClaims(get("oidc")?.user),
  // keycloak-connect
  (get) => fromClaims(get("kauth")?.grant?.access_token?.content),
  // express-session, @fastify/session and their like
  (get) => fromSession(get("session")),
  // Auth.js on Express
  (get) => fromSession(get("locals")?.session),
];

/** The first user with an id. Failing that, one with only an address or a user name, as Auth.js gives. */
function findUser(get: Lookup): (Candidate & { id: Loose }) | undefined {
  let named: (Candidate & { id: Loose }) | undefined;
  for (const source of SOURCES) {
    const found = source(get);
    if (!found) continue;
    const { user, holder, isGuess } = found;
    const id = idOf(user);
    if (id !== undefined && id !== null) return { user, holder, isGuess, id };
    const name = user.email ?? user.username;
    // A name alone may be what the caller typed.
    if (typeof name === "string") named ??= { user, holder, isGuess: isGuess ?? true, id: name };
  }
  return named;
}

function viaIn(facts: Loose): ViaInput | undefined {
  // RFC 8693's `act`, which Clerk calls `actor`. An `act` inside it is an earlier actor.
  const act = facts.act ?? facts.actor;
  if (act?.sub) return { id: act.sub, type: act.type, name: act.name };
  // better-auth gives an id, Keycloak { id, username } and WorkOS { email }.
  const person = facts.impersonatedBy ?? facts.impersonator;
  if (!person || person === true) return undefined;
  if (!isObject(person)) return { id: person, type: "user" };
  return { id: idOf(person) ?? person.email, type: "user", name: person.name ?? person.username };
}

function tenantIn(facts: Loose): unknown {
  return facts.org_id ?? facts.orgId ?? facts.activeOrganizationId ?? facts.firebase?.tenant;
}

function sessionIn(facts: Loose): Loose {
  return facts.sid ?? facts.sessionId ?? facts.session_id;
}

function typeOf(user: Loose, claims: Loose): Loose {
  if (claims.gty === "client-credentials") return "service";
  // A token's `type` is the kind of token.
  return user.iat === undefined ? user.type : undefined;
}

/** The tenant that the app itself has named, whoever the user is. */
export function findOwnTenant(get: Lookup): unknown {
  const tenant = get("tenant");
  return isObject(tenant) ? tenant.id : typeof tenant === "string" ? tenant : undefined;
}

/** Who the usual authentication libraries say is calling. It copies single fields, and never a token. */
export function findCaller(get: Lookup): FoundCaller {
  const found = findUser(get);
  let tenant = findOwnTenant(get);
  if (!found) return { principal: undefined, tenant };
  const { id, user, holder, isGuess } = found;
  const stored = holder?.session ?? get("session");
  // better-auth's result has the session inside it, whichever name the app stores that under.
  const session = stored?.session ?? stored;
  let via: ViaInput | undefined;
  let sessionId: Loose;
  for (const facts of [user, holder, session]) {
    if (!isObject(facts)) continue;
    via ??= viaIn(facts);
    tenant ??= tenantIn(facts);
    sessionId ??= sessionIn(facts);
  }
  const type = typeOf(user, holder ?? user);
  return {
    principal: { id, type, name: user.name ?? user.displayName, session: sessionId ?? session?.id, via },
    tenant: tenant ?? holder?.organizationId,
    isGuess,
  };
}

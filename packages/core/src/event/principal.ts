import { type IdLike, toIdentity } from "../record/identity.ts";
import type { Actor, Via } from "../record/record.ts";
import type { Redactor } from "../redaction/redactor.ts";
import { readLabel } from "./fields.ts";

/** Who really acted for a principal, as a support agent or an API key does. */
export interface ViaInput {
  id: IdLike | null | undefined;
  type?: string | null;
  name?: string | null;
}

export interface PrincipalFields extends ViaInput {
  /** The session's id. Only a keyed hash of it is stored, as `session_ref`. */
  session?: IdLike | null;
  via?: ViaInput | IdLike | null;
}

/** Who acted: an id alone, or an id with more facts. */
export type PrincipalInput = PrincipalFields | IdLike;

/** A checked copy of a `PrincipalInput`. It still holds the session's id, so it is never stored as it is. */
export interface Principal extends Via {
  session?: string;
  via?: Via;
}

export type PrincipalFacts = Pick<
  Actor,
  "principal_id" | "principal_type" | "principal_name" | "session_ref" | "via"
>;

/** The keyed hash of a session's id, or `undefined` if the key cannot be read. */
export type SessionHasher = (sessionId: string) => string | undefined;

/** Its message says what the value is instead, as in "a promise". */
export class UnusableId extends Error {}

/** `undefined` for nobody. Throws `UnusableId` for a value that is neither that nor an id. */
export function readId(value: unknown): string | undefined {
  if (value === undefined || value === null || value === "" || value === false) return undefined;
  const id = toIdentity(value);
  if (id !== undefined) return id;
  if (!(value instanceof Promise)) throw new UnusableId("something that is no id");
  value.catch(() => {});
  throw new UnusableId("a promise");
}

/** An ObjectId or a BSON UUID has an `id` too, which holds its bytes. */
function hasFields(value: unknown): value is PrincipalFields {
  if (typeof value !== "object" || value === null || !("id" in value)) return false;
  return !(value.id instanceof Uint8Array) || toIdentity(value) === undefined;
}

function readParty(value: unknown): Principal | undefined {
  const { id: given, name, type }: ViaInput = hasFields(value) ? value : { id: value as IdLike };
  const id = readId(given);
  return id === undefined ? undefined : { id, name: textOf(name), type: textOf(type) };
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Like `readId`, for a `PrincipalInput`. It copies the known fields alone, so a whole user object is safe. */
export function readPrincipal(value: unknown): Principal | undefined {
  const principal = readParty(value);
  if (principal && hasFields(value)) {
    // A user object may keep a whole session under that name.
    principal.session = toIdentity(value.session);
    principal.via = readParty(value.via);
  }
  return principal;
}

export function principalFacts(
  principal: Principal | undefined,
  redactor: Redactor,
  hashSession: SessionHasher,
): PrincipalFacts {
  const via = principal?.via;
  return {
    principal_id: principal?.id,
    principal_name: readLabel(principal?.name, redactor),
    principal_type: readLabel(principal?.type, redactor),
    session_ref: principal?.session === undefined ? undefined : hashSession(principal.session),
    via: via && { id: via.id, name: readLabel(via.name, redactor), type: readLabel(via.type, redactor) },
  };
}

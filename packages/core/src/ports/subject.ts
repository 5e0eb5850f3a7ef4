import type { Actor, Content, ErasablePart } from "../record/record.ts";
import { targetsOf } from "./matching.ts";

/** Whose records lose their parts. */
export interface ErasedSubject {
  /** Left out for everyone in the tenant. */
  id?: string;
  /** Left out for every tenant. */
  tenant_id?: string;
  targetTypes: readonly string[];
  parts: readonly ErasablePart[];
  /** The ids of requests that are not stored yet, and lose their content since an event of theirs names the subject. */
  openRequests?: readonly string[];
}

/**
 * The parts of a record that are a person's. `isSubject` is asked about each id in it, with the type if the id
 * is a target's. One who acted for another owns the actor, and not what was done in the other's name.
 */
export function personalParts(
  actor: Pick<Actor, "principal_id" | "via">,
  content: Pick<Content, "target" | "targets">,
  isSubject: (id: string, targetType?: string) => boolean,
): ErasablePart[] {
  if (actor.principal_id !== undefined && isSubject(actor.principal_id)) return ["actor", "content"];
  const parts: ErasablePart[] = actor.via && isSubject(actor.via.id) ? ["actor"] : [];
  if (targetsOf(content).some(({ id, type }) => isSubject(id, type))) parts.push("content");
  return parts;
}

import { canonicalJson } from "./canonical.ts";
import { newStamp } from "./id.ts";
import { fitsIn, MAX_RECORD_BYTES, TRUNCATED } from "./limits.ts";
import { type Actor, type Content, type Envelope, FORMAT_VERSION } from "./record.ts";
import type { SystemFacts } from "./system.ts";

/**
 * A record that waits for its seal. As one string it is cheap to hold, to count and to hand to a worker, and
 * no later change to the app's objects can reach it.
 *
 * It is five objects in canonical JSON, joined by tabs, with nothing for an empty one: the envelope, the actor
 * without its headers, the targets, the headers, and the rest of the content. A store indexes nothing of the
 * last two, which can be large, and so never parses them.
 */
export type Draft = string;

export interface DraftParts {
  envelope: string;
  actor: string | null;
  content: string | null;
}

/** What a store indexes of a record. */
export interface Indexed {
  envelope: Envelope;
  actor: Omit<Actor, "headers">;
  content: Pick<Content, "idempotency_key" | "target" | "targets">;
}

export interface DraftActor extends Omit<Actor, "headers"> {
  /** A text is their canonical JSON. */
  headers?: Actor["headers"] | string;
}

const SEAL_BYTES = 1024;
const NOTHING = Object.freeze({});

/** The parts must already be redacted. Fastest when the envelope's keys are in alphabetical order. */
export function toDraft(envelope: Envelope, actor: DraftActor = {}, content: Content = {}): Draft {
  const { ip, principal_id, principal_name, principal_type, request_id, session_ref, trace_id, via } = actor;
  const headers = typeof actor.headers === "object" ? canonicalJson(actor.headers) : actor.headers;
  const { body, details, idempotency_key, path, query, target, targets } = content;
  const draft = [
    canonicalJson(envelope),
    partJson({ ip, principal_id, principal_name, principal_type, request_id, session_ref, trace_id, via }),
    // Only an event has the key, and no event has a path or query, so the joined content stays in order.
    (idempotency_key ?? target ?? targets) ? partJson({ idempotency_key, target, targets }) : "",
    headers === undefined ? "" : `{"headers":${headers}}`,
    partJson({ body, details, path, query }),
  ].join("\t");
  if (fitsIn(draft, MAX_RECORD_BYTES - SEAL_BYTES)) return draft;
  const cut = { [TRUNCATED]: TRUNCATED };
  const [largest] = [
    { json: headers, actor: { headers: cut } },
    { json: JSON.stringify(query), content: { query: cut } },
    { json: JSON.stringify(body), content: { body: TRUNCATED } },
    { json: JSON.stringify(details), content: { details: TRUNCATED } },
    { json: JSON.stringify(path), content: { path: TRUNCATED } },
  ]
    .map((field) => ({ ...field, bytes: Buffer.byteLength(field.json ?? "") }))
    .sort((a, b) => b.bytes - a.bytes);
  // What is left is identity, which is bounded on its own and is never given up.
  if (!largest || largest.bytes <= JSON.stringify(cut).length) return draft;
  return toDraft(envelope, { ...actor, ...largest.actor }, { ...content, ...largest.content });
}

export function partJson(part: Actor | Content): string {
  const json = canonicalJson(part);
  return json === "{}" ? "" : json;
}

function merged(first: string | undefined, second: string | undefined): string | null {
  return first && second ? `${first.slice(0, -1)},${second.slice(1)}` : first || second || null;
}

function partsOf([envelope = "", actor, target, headers, content]: string[]): DraftParts {
  return { envelope, actor: merged(headers, actor), content: merged(content, target) };
}

export function splitDraft(draft: Draft): DraftParts {
  return partsOf(draft.split("\t"));
}

export interface OpenedDraft {
  parts: DraftParts;
  indexed: Indexed;
}

export function openDraft(draft: Draft): OpenedDraft {
  const objects = draft.split("\t");
  const [envelope = "", actor, target] = objects;
  return {
    parts: partsOf(objects),
    indexed: {
      envelope: JSON.parse(envelope),
      actor: actor ? JSON.parse(actor) : NOTHING,
      content: target ? JSON.parse(target) : NOTHING,
    },
  };
}

export function systemDraft<Action extends keyof SystemFacts>(
  instance: string,
  action: Action,
  system: SystemFacts[Action],
): Draft {
  const severity = action === "audit.break" ? "error" : action === "audit.gap" ? "warning" : "info";
  return toDraft({
    ...newStamp(),
    v: FORMAT_VERSION,
    instance_id: instance,
    kind: "system",
    action,
    outcome: severity === "info" ? "success" : "failure",
    severity,
    system,
  });
}

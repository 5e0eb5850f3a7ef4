import { canonicalJson } from "./canonical.ts";
import { newStamp } from "./id.ts";
import { fitsIn, MAX_RECORD_BYTES, TRUNCATED } from "./limits.ts";
import { type Actor, type Content, type Envelope, FORMAT_VERSION, type SystemFacts } from "./record.ts";

/**
 * A record that waits for its seal: the canonical JSON of its envelope, actor and content, joined by
 * tabs, with nothing for an empty part. As one string it is cheap to hold, to count and to hand to a
 * worker, and no later change to the app's objects can reach it.
 */
export type Draft = string;

export interface DraftParts {
  envelope: string;
  actor: string | null;
  content: string | null;
}

const SEAL_BYTES = 1024;

/** The parts must already be redacted. Fastest when their keys are in alphabetical order. */
export function toDraft(envelope: Envelope, actor: Actor = {}, content: Content = {}): Draft {
  const draft = `${canonicalJson(envelope)}\t${partJson(actor)}\t${partJson(content)}`;
  if (fitsIn(draft, MAX_RECORD_BYTES - SEAL_BYTES)) return draft;
  const cut = { [TRUNCATED]: TRUNCATED };
  const { body, details, query, path } = content;
  const [largest] = [
    { value: actor.headers, actor: { headers: cut } },
    { value: query, content: { query: cut } },
    { value: body, content: { body: TRUNCATED } },
    { value: details, content: { details: TRUNCATED } },
    { value: path, content: { path: TRUNCATED } },
  ]
    .map((field) => ({ ...field, bytes: Buffer.byteLength(JSON.stringify(field.value ?? null)) }))
    .sort((a, b) => b.bytes - a.bytes);
  // What is left is identity, which is bounded on its own and is never given up.
  if (!largest || largest.bytes <= JSON.stringify(cut).length) return draft;
  return toDraft(envelope, { ...actor, ...largest.actor }, { ...content, ...largest.content });
}

export function partJson(part: Actor | Content): string {
  const json = canonicalJson(part);
  return json === "{}" ? "" : json;
}

export function splitDraft(draft: Draft): DraftParts {
  const [envelope = "", actor, content] = draft.split("\t");
  return { envelope, actor: actor || null, content: content || null };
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

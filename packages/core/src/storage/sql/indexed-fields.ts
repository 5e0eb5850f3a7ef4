import type { Indexed } from "../../record/draft.ts";

// These read the usual forms of a part without parsing it, and parse any other. They count on canonical JSON: a text
// that is anything else fails its digest, whatever is read from it here.

const PLAIN = String.raw`[^"\\]*`;
const optional = (name: string, value: string = PLAIN): string => `(?:"${name}":"${value}",?)?`;
const kept = (name: string): string => optional(name, `(${PLAIN})`);

const USUAL_ACTOR = new RegExp(
  `${kept("ip")}${kept("principal_id")}${optional("principal_name")}${optional("principal_type")}` +
    `${kept("request_id")}${kept("session_ref")}${kept("trace_id")}` +
    `(?:"via":\\{${kept("id")}${optional("name")}${optional("type")}\\})?\\}$`,
  "y",
);
/** The last member of the outermost object. */
const ONLY_TARGET = new RegExp(
  `(?<=[{,])"target":\\{"id":"(${PLAIN})",${optional("name")}"type":"(${PLAIN})"\\}\\}$`,
  "y",
);

export function indexedActor(actor: string | null): Indexed["actor"] {
  if (actor === null) return {};
  const headersEnd = actor.indexOf('},"ip":');
  USUAL_ACTOR.lastIndex = headersEnd < 0 ? 1 : headersEnd + 2;
  const found = USUAL_ACTOR.exec(actor);
  if (!found) return JSON.parse(actor);
  const { 1: ip, 2: principal_id, 3: request_id, 4: session_ref, 5: trace_id, 6: viaId } = found;
  return {
    ip,
    principal_id,
    request_id,
    session_ref,
    trace_id,
    via: viaId === undefined ? undefined : { id: viaId },
  };
}

export function indexedContent(content: string | null): Indexed["content"] {
  const start = content?.indexOf('"target') ?? -1;
  if (content === null || start < 0) return {};
  ONLY_TARGET.lastIndex = start;
  const found = ONLY_TARGET.exec(content);
  return found ? { target: { id: found[1] as string, type: found[2] as string } } : JSON.parse(content);
}

import { type Entry, SEAL_TEXT_FIELDS } from "./entry.ts";

function membersOf(part: string | null): string {
  return part === null ? "" : `${part.slice(1, -1)},`;
}

/**
 * The JSON of an entry that was just sealed, joined from its texts so that the request path parses nothing.
 * Never for a stored entry, whose texts may have been edited. The line has no end, and is yet to be escaped.
 */
export function lineOf(entry: Entry): string {
  const { envelope, actor, content, chain, seq } = entry;
  let line = `{${membersOf(envelope)}${membersOf(actor)}${membersOf(content)}`;
  line += `"chain":${JSON.stringify(chain)},"seq":${JSON.stringify(seq)}`;
  for (const field of SEAL_TEXT_FIELDS) if (entry[field] !== null) line += `,"${field}":"${entry[field]}"`;
  return `${line}}`;
}

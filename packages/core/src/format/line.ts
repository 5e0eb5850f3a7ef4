import { type Entry, SEAL_TEXT_FIELDS } from "./entry.ts";

function membersOf(part: string | null): string {
  return part === null ? "" : `${part.slice(1, -1)},`;
}

/** The JSON of an entry, joined from its texts. The line has no end, and is yet to be escaped. */
export function lineOf(entry: Entry): string {
  const { envelope, actor, content, chain, seq } = entry;
  let line = `{${membersOf(envelope)}${membersOf(actor)}${membersOf(content)}`;
  line += `"chain":${JSON.stringify(chain)},"seq":${JSON.stringify(seq)}`;
  for (const field of SEAL_TEXT_FIELDS) if (entry[field] !== null) line += `,"${field}":"${entry[field]}"`;
  return `${line}}`;
}

/** The same for a stored entry, unless its texts were edited into something that does not join into one line. */
export function storedLineOf(entry: Entry): string | undefined {
  try {
    const line = lineOf(entry);
    const isWhole =
      entry.isDigested && entry.envelope !== "" && isObject(entry.actor) && isObject(entry.content);
    return isWhole && !line.includes("\n") && !line.includes("\r") ? line : undefined;
  } catch {
    return undefined;
  }
}

function isObject(text: string | null): boolean {
  return text === null || (text.startsWith('{"') && text.endsWith("}") && Boolean(JSON.parse(text)));
}

import { MAX_VALUE_BYTES, TRUNCATED } from "../record/limits.ts";
import { addRepeated, createKeyReader, jsonBytes, sortedObject } from "./keys.ts";
import type { Rules } from "./rules.ts";
import { REDACTED } from "./spans.ts";
import { isPlainText, redactText } from "./text.ts";

type Query = Record<string, string | string[]>;

/** Enough to fill the limit even if every byte is percent-encoded. */
const MAX_SEARCH_LENGTH = 3 * MAX_VALUE_BYTES;
const MARKER_BYTES = 64;

export function createQueryRedactor(rules: Rules): (search: string) => Query | undefined {
  const readKey = createKeyReader(rules, rules.isSecretParameter);
  return (search) => {
    if (search === "") return undefined;
    const fragment = search.indexOf("#");
    let end = fragment === -1 ? search.length : fragment;
    let cut = end > MAX_SEARCH_LENGTH;
    // Half a parameter may be half a secret, which no shape would match.
    if (cut) end = Math.max(0, search.lastIndexOf("&", MAX_SEARCH_LENGTH));

    const fields = new Map<string, string | string[]>();
    let bytesLeft = MAX_VALUE_BYTES - MARKER_BYTES;
    for (const [name, raw] of new URLSearchParams(search.slice(0, end))) {
      const key = readKey(name);
      const isPlain = !key.secret && isPlainText(raw);
      const value = isPlain ? raw : key.secret ? REDACTED : redactText(raw, rules);
      bytesLeft -= key.bytes + (isPlain ? raw.length + 2 : jsonBytes(value)) + 2;
      cut ||= bytesLeft < 0;
      if (bytesLeft < 0) break;
      addRepeated(fields, key.name, value);
    }
    if (cut) fields.set(TRUNCATED, TRUNCATED);
    return fields.size === 0 ? undefined : sortedObject(fields);
  };
}

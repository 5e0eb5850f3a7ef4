import { SEAL_TEXT_FIELDS, toEntry } from "../format/entry.ts";
import type { Keyring } from "../format/keys.ts";
import { HASH_PATTERN } from "../format/merkle.ts";
import type { AuditRecord } from "../record/record.ts";
import { type ChainStub, type Inspected, inspect } from "./inspect.ts";

/** A record is at most 64 KiB, and six times that if every character is escaped. */
const MAX_LINE_LENGTH = 1024 * 1024;

/** A value of an export, with what to call it, or a sentence that says why there is none. */
export type Item = { value: unknown; name: string } | { unreadable: string };

/** Gives nothing for a value that is neither a record nor a stub. */
export function inspectValue(value: unknown, keys: Keyring | undefined): Inspected | ChainStub | undefined {
  const record = value as AuditRecord & { removed?: unknown };
  try {
    const { chain, seq, hash } = record;
    const isShaped =
      typeof chain === "string" &&
      Number.isSafeInteger(seq) &&
      SEAL_TEXT_FIELDS.every((field) => record[field] === undefined || typeof record[field] === "string");
    if (!isShaped) return undefined;
    const isStub = record.removed === true && Object.keys(record).length === 4;
    if (isStub && seq >= 1 && hash && HASH_PATTERN.test(hash)) return { chain, seq, hash };
    return inspect(toEntry(record), keys, record.kind);
  } catch {
    // No object, or one that JSON cannot hold, which no record of ours is.
    return undefined;
  }
}

function countStrings(json: string): number {
  return (json.replace(/\\./g, "").split('"').length - 1) / 2;
}

/** `JSON.parse` keeps the last of two members with one name, while other readers, and people, take the first. */
function repeatsName(text: string, value: unknown): boolean {
  const kept = JSON.stringify(value);
  return kept !== text && countStrings(kept) !== countStrings(text);
}

function parseLine(line: string, number: number, isUnfinished: boolean): Item[] {
  if (line.length > MAX_LINE_LENGTH) return [{ unreadable: `Line ${number} is longer than any record.` }];
  // This also takes off a byte order mark.
  const text = line.trim();
  if (text === "") return [];
  try {
    const value: unknown = JSON.parse(text);
    if (repeatsName(text, value)) return [{ unreadable: `Line ${number} gives a field twice.` }];
    return [{ value, name: `Line ${number}` }];
  } catch {
    const cut = `The file ends in the middle of a record, on line ${number}.`;
    return [{ unreadable: isUnfinished ? cut : `Line ${number} is not JSON.` }];
  }
}

/** The items of each piece of NDJSON. Unlike `readline`, it caps a line. */
export async function* readLines(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Item[]> {
  let number = 0;
  let rest = "";
  let followsReturn = false;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const text: string = followsReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    followsReturn = chunk.endsWith("\r");
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = rest.length > MAX_LINE_LENGTH ? rest : rest + lines[0];
    rest = lines.pop() as string;
    yield lines.flatMap((line) => parseLine(line, ++number, false));
  }
  yield parseLine(rest, ++number, true);
}

import { Unreadable } from "@sealtrail/core/store";

/** A record is at most 64 KiB, and six times that if every character is escaped. */
export const MAX_LINE_LENGTH = 1024 * 1024;

function readLine(line: string, number: number, isUnfinished: boolean): unknown {
  if (line.length > MAX_LINE_LENGTH) return new Unreadable(`Line ${number} is longer than any record.`);
  // This also takes off a byte order mark.
  const text = line.trim();
  if (text === "") return undefined;
  try {
    const value = JSON.parse(text);
    return value?.chain === undefined ? new Unreadable(`Line ${number} is not a Sealtrail record.`) : value;
  } catch {
    return new Unreadable(
      isUnfinished
        ? `The file ends in the middle of a record, on line ${number}.`
        : `Line ${number} is not JSON.`,
    );
  }
}

/** Gives each line's value, or an `Unreadable` that names the line. Unlike `readline`, it caps a line. */
export async function* readNdjson(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<unknown> {
  let rest = "";
  let number = 1;
  let followsReturn = false;
  for await (const chunk of chunks) {
    const text = followsReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    followsReturn = chunk.endsWith("\r");
    const pieces = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    const unfinished = pieces.pop();
    for (const piece of pieces) {
      const value = readLine(rest + piece, number++, false);
      rest = "";
      if (value !== undefined) yield value;
    }
    if (rest.length <= MAX_LINE_LENGTH) rest += unfinished;
  }
  const value = readLine(rest, number, true);
  if (value !== undefined) yield value;
}

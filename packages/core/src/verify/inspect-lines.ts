import { SEAL_TEXT_FIELDS, toEntry } from "../format/entry.ts";
import { splitLine } from "../format/line.ts";
import type { AuditRecord } from "../record/record.ts";
import { type Inspected, Inspector, type InspectorSettings } from "./inspect.ts";

/** A record is at most 64 KiB, and six times that if every character is escaped. */
export const MAX_LINE_LENGTH = 1024 * 1024;

export interface Lines {
  texts: string[];
  firstNumber: number;
  /** The last of them has no line end. */
  endsFile: boolean;
}

export interface InspectedLines {
  records: Inspected[];
  /** A sentence for each line that holds no record. */
  unreadable: string[];
}

/** Gives nothing for a value that is no record. */
export function inspectValue(inspector: Inspector, value: unknown): Inspected | undefined {
  const record = value as AuditRecord;
  try {
    const isShaped =
      typeof record.chain === "string" &&
      Number.isSafeInteger(record.seq) &&
      SEAL_TEXT_FIELDS.every((field) => record[field] === undefined || typeof record[field] === "string");
    return isShaped ? inspector.inspect(toEntry(record), record.kind) : undefined;
  } catch {
    // No object, or one that JSON cannot hold, which no record of ours is.
    return undefined;
  }
}

export function lineInspector(settings: InspectorSettings): (lines: Lines) => InspectedLines {
  const inspector = Inspector.from(settings);
  return ({ texts, firstNumber, endsFile }) => {
    const records: Inspected[] = [];
    const unreadable: string[] = [];
    for (const [index, line] of texts.entries()) {
      const found = inspectLine(inspector, line, firstNumber + index, endsFile && index === texts.length - 1);
      if (typeof found === "string") unreadable.push(found);
      else if (found) records.push(found);
    }
    return { records: inspector.condense(records), unreadable };
  };
}

/** A line that is sealed texts and nothing else need not be parsed. Any other gives nothing. */
function inspectAsWritten(inspector: Inspector, line: string): Inspected | undefined {
  const entry = splitLine(line);
  if (!entry || !inspector.isVouchable(entry) || entry.envelope.includes('"kind":"system"')) return undefined;
  const record = inspector.inspect(entry, undefined);
  return record.fault ? undefined : record;
}

function inspectLine(
  inspector: Inspector,
  line: string,
  number: number,
  isUnfinished: boolean,
): Inspected | string | undefined {
  if (line.length > MAX_LINE_LENGTH) return `Line ${number} is longer than any record.`;
  // This also takes off a byte order mark.
  const text = line.trim();
  if (text === "") return undefined;
  try {
    return (
      inspectAsWritten(inspector, text) ??
      inspectValue(inspector, JSON.parse(text)) ??
      `Line ${number} is not a Sealtrail record.`
    );
  } catch {
    return isUnfinished
      ? `The file ends in the middle of a record, on line ${number}.`
      : `Line ${number} is not JSON.`;
  }
}

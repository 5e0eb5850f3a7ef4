import { parseParts, SEAL_TEXT_FIELDS, type StoredEntry } from "../../format/entry.ts";
import { onceKeyOf } from "../../format/idempotency.ts";
import type { NewRecord } from "../../ports/database.ts";
import type { Indexed } from "../../record/draft.ts";
import type { Envelope } from "../../record/record.ts";
import { UUID } from "./conditions.ts";
import { toStoredEntry } from "./decode.ts";
import type { Insert } from "./driver.ts";
import type { ParsedEntry } from "./format-1.ts";
import { RecordInserts } from "./inserts.ts";
import { type Row, toRow } from "./row.ts";
import type { ShapeNumbers, ShapeRow } from "./shapes.ts";

const TEXTS = ["envelope", "actor", ...SEAL_TEXT_FIELDS] as const;
const NOT_HEX = /[^\da-f]/;
const NO_ID = "00000000-0000-7000-8000-000000000000";
/** Nothing follows a final, so it need not have the very next number. */
const ORDINALS = { anchor: 0, link: 1, final: 2 };

export interface CopySettings {
  shapes: ShapeNumbers;
  /** What the source counts for the chain, right or wrong. */
  anchors: number;
  /** The page repeats an id or a step that is stored already, as only a tampered store can. */
  hasRepeats: boolean;
}

interface Placed {
  record: NewRecord;
  row: Row;
  shape: ShapeRow;
}

function isBytes(hex: string | null): boolean {
  return hex === null || (hex.length > 0 && hex.length % 2 === 0 && !NOT_HEX.test(hex));
}

function place(entry: StoredEntry, indexed: Indexed, { shapes, anchors, hasRepeats }: CopySettings): Placed {
  const step = indexed.envelope.execution?.step;
  const ordinal = hasRepeats || !step ? undefined : ORDINALS[step];
  const record = { entry, indexed, anchors, ordinal, once: hasRepeats ? undefined : onceKeyOf(indexed) };
  const shape = shapes.rowOf(indexed.envelope, hasRepeats ? `${entry.seq} ${entry.chain}` : "");
  return { record, row: toRow(record, shape.id), shape };
}

function givesBack(entry: StoredEntry, { record, row }: Placed): boolean {
  const { envelope } = record.indexed;
  const isStorable =
    UUID.test(envelope.id) &&
    [row.seal, row.actor_salt, row.content_salt].every(isBytes) &&
    Number.isSafeInteger(row.response_size ?? 0) &&
    typeof (row.duration_ms ?? 0) === "number";
  const back = isStorable && toStoredEntry(row, { fields: envelope });
  return back && TEXTS.every((field) => back[field] === entry[field]);
}

/**
 * A row that the columns cannot hold exactly is kept as JSON, and gives the same findings as before. Its parts and
 * their salts stay in their columns, where an erasure finds them.
 */
function placeAsItIs(entry: StoredEntry, parts: Indexed | undefined, settings: CopySettings): Placed {
  const id = UUID.test(entry.id) ? entry.id : NO_ID;
  const unreadable = { v: 1, kind: "system", action: "audit.unreadable" } as Envelope;
  const envelope = {
    ...(parts?.envelope ?? unreadable),
    id,
    duration_ms: undefined,
    response_size: undefined,
  };
  const placed = place(
    entry,
    { actor: {}, content: {}, ...parts, envelope },
    { ...settings, hasRepeats: true },
  );
  const { row } = placed;
  const sealPart = (hex: string | null, digits: number): string =>
    hex?.length === digits && isBytes(hex) ? hex : "0".repeat(digits);
  if (row.seal !== null)
    row.seal =
      [entry.prev_hash, entry.hash, entry.mac].map((hex) => sealPart(hex, 64)).join("") +
      sealPart(entry.key_id, 16);
  const kept: Record<string, unknown> = { ...entry, actor: undefined, content: undefined, parts: undefined };
  for (const part of ["actor", "content"] as const) {
    const salt = `${part}_salt` as const;
    if (!isBytes(row[salt])) row[salt] = null;
    else if (entry[part] !== null) kept[salt] = undefined;
  }
  // Unpacked, since an edited text may hold the characters that packing uses.
  row.actor = entry.actor;
  row.verbatim = JSON.stringify(kept);
  return placed;
}

/** The rows that hold another store's entries, byte for byte. */
export function copyInserts(entries: readonly ParsedEntry[], settings: CopySettings): Insert[] {
  const inserts = new RecordInserts();
  for (const entry of entries) {
    let parsed: Placed | undefined;
    let isExact = false;
    try {
      parsed = place(entry, entry.parts ?? parseParts(entry), settings);
      isExact = entry.edit === undefined && givesBack(entry, parsed);
    } catch {
      // Its texts are no record.
    }
    const { record, row, shape } =
      parsed && isExact ? parsed : placeAsItIs(entry, parsed?.record.indexed, settings);
    inserts.add(record, row, shape);
  }
  return inserts.list();
}

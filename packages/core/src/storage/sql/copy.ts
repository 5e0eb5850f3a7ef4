import { parseParts, SEAL_TEXT_FIELDS, type StoredEntry } from "../../format/entry.ts";
import { onceKeyOf } from "../../format/idempotency.ts";
import type { NewRecord } from "../../ports/database.ts";
import type { Indexed } from "../../record/draft.ts";
import type { Envelope } from "../../record/record.ts";
import { UUID } from "./conditions.ts";
import { toStoredEntry } from "./decode.ts";
import type { Insert } from "./driver.ts";
import { RecordInserts } from "./inserts.ts";
import { type Row, toRow } from "./row.ts";
import type { ShapeNumbers, ShapeRow } from "./shapes.ts";

const TEXTS = ["envelope", "actor", "content", ...SEAL_TEXT_FIELDS] as const;
const BYTES = /^(?:[\da-f]{2})*$/;
const NO_ID = "00000000-0000-7000-8000-000000000000";
/** Only the order matters to a copy: a step that follows an anchor alone takes 1. */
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
    [row.seal, row.actor_salt, row.content_salt].every((hex) => BYTES.test(hex ?? "")) &&
    Number.isSafeInteger(row.response_size ?? 0) &&
    typeof (row.duration_ms ?? 0) === "number";
  const back = isStorable && toStoredEntry(row, { fields: envelope });
  return back && TEXTS.every((field) => back[field] === entry[field]);
}

/** A row that the columns cannot hold exactly is kept whole, as JSON, and gives the same findings as before. */
function placeAsItIs(entry: StoredEntry, settings: CopySettings, parsed: Placed | undefined): Placed {
  const id = UUID.test(entry.id) ? entry.id : NO_ID;
  const unreadable = { v: 1, id, kind: "system", action: "audit.unreadable" } as Envelope;
  const envelope = {
    ...(parsed?.record.indexed.envelope ?? unreadable),
    id,
    duration_ms: undefined,
    response_size: undefined,
  };
  const placed = place(
    entry,
    { actor: {}, content: {}, ...parsed?.record.indexed, envelope },
    { ...settings, hasRepeats: true },
  );
  const emptied = { seal: null, actor_salt: null, content_salt: null };
  return { ...placed, row: Object.assign(placed.row, emptied, { verbatim: JSON.stringify(entry) }) };
}

/** The rows that hold another store's entries, byte for byte. */
export function copyInserts(entries: readonly StoredEntry[], settings: CopySettings): Insert[] {
  const inserts = new RecordInserts();
  for (const entry of entries) {
    let parsed: Placed | undefined;
    let isExact = false;
    try {
      parsed = place(entry, parseParts(entry), settings);
      isExact = entry.edit === undefined && givesBack(entry, parsed);
    } catch {
      // Its texts are no record.
    }
    const { record, row, shape } = parsed && isExact ? parsed : placeAsItIs(entry, settings, parsed);
    inserts.add(record, row, shape);
  }
  return inserts.list();
}

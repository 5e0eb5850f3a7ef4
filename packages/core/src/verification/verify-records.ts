import { setImmediate as nextTurn } from "node:timers/promises";
import type { AuditRecord } from "../record/record.ts";
import { type Entry, SEAL_TEXT_FIELDS, toEntry } from "../seal/entry.ts";
import type { Keyring } from "../seal/keys.ts";
import { findSealFault } from "../seal/seal.ts";
import type { ReadableDatabase, Snapshot } from "../stores/sql/database.ts";
import { ENTRY_FIELDS } from "../stores/sql/row.ts";
import { scanChain } from "../stores/sql/scan.ts";
import type { Verification } from "./report.ts";
import { Verifier, type VerifyOptions } from "./verifier.ts";

const RECORDS_PER_TURN = 1000;

/** Stands, among records, for a line of a file that could not be read. */
export class Unreadable {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export interface RecordSource {
  records: Iterable<unknown> | AsyncIterable<unknown>;
  /** A whole export, with nothing left out and each chain in order. A selection may come in any order. */
  complete: boolean;
  /** Holds the records in memory, and checks them in chain order. Default: for a selection. */
  unordered?: boolean;
  /** Where the erasures of a selection of records are recorded. */
  store?: ReadableDatabase;
}

export async function verifyRecords(
  { records, complete, unordered = !complete, store }: RecordSource,
  keys: Keyring | undefined,
  options: VerifyOptions = {},
): Promise<Verification> {
  const { signal, onProgress } = options;
  const verifier = new Verifier(keys, options, complete ? "export" : "selection");
  const breathe = async (): Promise<void> => {
    await nextTurn();
    signal?.throwIfAborted();
    onProgress?.(verifier.checked);
  };
  signal?.throwIfAborted();

  const held: { entry: Entry; record: AuditRecord }[] = [];
  let position = 0;
  for await (const record of records) {
    if (++position % RECORDS_PER_TURN === 0) await breathe();
    const entry = entryOf(record as AuditRecord);
    if (!entry) {
      const message = record instanceof Unreadable ? record.message : `Item ${position} is not a record.`;
      verifier.findings.addGeneral("unreadable", message);
      continue;
    }
    const item = { entry, record: record as AuditRecord };
    // In a selection, an audit.erased may come before the records that it names.
    if (unordered || (!complete && item.record.kind === "system")) held.push(item);
    else verifier.add(entry, item.record);
  }
  // Chains may be interleaved, so the numbers alone put each in order.
  for (const { entry, record } of held.sort((a, b) => a.entry.seq - b.entry.seq)) {
    verifier.add(entry, record);
    if (verifier.checked % RECORDS_PER_TURN === 0) await breathe();
  }

  const hasAbsentParts = [...verifier.walks.values()].some(({ history }) => history.hasAbsentParts);
  if (store && !complete && hasAbsentParts) {
    await store.read((snapshot) => readErasures(snapshot, keys, verifier, signal));
  }
  return verifier.finish();
}

function entryOf(record: AuditRecord): Entry | undefined {
  try {
    const isShaped =
      typeof record.chain === "string" &&
      Number.isSafeInteger(record.seq) &&
      SEAL_TEXT_FIELDS.every((field) => record[field] === undefined || typeof record[field] === "string");
    return isShaped ? toEntry(record) : undefined;
  } catch {
    // No object, or one that JSON cannot hold, which no record of ours is.
    return undefined;
  }
}

async function readErasures(
  snapshot: Snapshot,
  keys: Keyring | undefined,
  { walks }: Verifier,
  signal: AbortSignal | undefined,
): Promise<void> {
  const only = { where: "action = 'audit.erased'", values: [] };
  for (const [chain, { history }] of walks) {
    if (!history.hasAbsentParts) continue;
    for await (const entries of scanChain<Entry>(snapshot, { chain, fields: ENTRY_FIELDS, only }, signal)) {
      for (const entry of entries) {
        const envelope = parseEnvelope(entry);
        if (envelope) history.read(entry.seq, envelope, findSealFault(entry, keys) ? "forged" : "vouched");
      }
      if (!history.hasAbsentParts) break;
    }
  }
}

function parseEnvelope({ envelope }: Entry): AuditRecord | undefined {
  try {
    return JSON.parse(envelope);
  } catch {
    return undefined;
  }
}

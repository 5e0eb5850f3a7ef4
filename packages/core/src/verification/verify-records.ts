import type { AuditRecord } from "../record/record.ts";
import { type Entry, SEAL_TEXT_FIELDS, toEntry } from "../seal/entry.ts";
import type { Keyring } from "../seal/keys.ts";
import { findSealFault } from "../seal/seal.ts";
import type { ReadableDatabase } from "../stores/sql/database.ts";
import { ENTRY_FIELDS } from "../stores/sql/row.ts";
import { scanChain } from "../stores/sql/scan.ts";
import type { Verification } from "./report.ts";
import { Verifier, type VerifyOptions } from "./verifier.ts";

const PROGRESS_EVERY = 1000;

/** Stands, among records, for a line of a file that could not be read. */
export class Unreadable {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export interface RecordSource {
  records: Iterable<unknown> | AsyncIterable<unknown>;
  /** A whole export: each chain in order, with nothing left out. */
  complete: boolean;
  /** Where the erasures of a selection of records are recorded. */
  store?: ReadableDatabase;
}

export async function verifyRecords(
  { records, complete, store }: RecordSource,
  keys: Keyring | undefined,
  options: VerifyOptions = {},
): Promise<Verification> {
  const verifier = new Verifier(keys, options, complete);
  let position = 0;
  for await (const record of records) {
    position++;
    const entry = entryOf(record);
    if (entry) verifier.add(entry, record as AuditRecord);
    else {
      const message =
        record instanceof Unreadable ? record.message : `Item ${position} is not a sealed record.`;
      verifier.findings.add("", 0, "unreadable", message);
    }
    if (position % PROGRESS_EVERY > 0) continue;
    options.signal?.throwIfAborted();
    options.onProgress?.(verifier.checked);
  }
  if (store && keys && !complete) await readErasures(store, keys, verifier);
  return verifier.finish();
}

function entryOf(value: unknown): Entry | undefined {
  const record = Object(value) as AuditRecord;
  const isShaped =
    typeof record.chain === "string" &&
    Number.isSafeInteger(record.seq) &&
    SEAL_TEXT_FIELDS.every((field) => record[field] === undefined || typeof record[field] === "string");
  try {
    return isShaped ? toEntry(record) : undefined;
  } catch {
    // Nested deeper than the stack allows, which no record of ours is.
    return undefined;
  }
}

async function readErasures(store: ReadableDatabase, keys: Keyring, verifier: Verifier): Promise<void> {
  const only = { where: "action = 'audit.erased'", values: [] };
  for (const chain of verifier.chainsWithAbsentParts()) {
    await store.read(async (snapshot) => {
      for await (const entries of scanChain<Entry>(snapshot, { chain, fields: ENTRY_FIELDS, only })) {
        for (const entry of entries.filter((one) => !findSealFault(one, keys))) {
          verifier.walk(chain).readHistory(entry.seq, JSON.parse(entry.envelope), true);
        }
      }
    });
  }
}

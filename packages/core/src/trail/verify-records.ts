import { setImmediate as nextTurn } from "node:timers/promises";
import type { Entry } from "../format/entry.ts";
import type { Keyring } from "../format/keys.ts";
import { findSealFault } from "../format/seal.ts";
import type { ReadableDatabase, Snapshot } from "../storage/sql/database.ts";
import { ENTRY_FIELDS } from "../storage/sql/row.ts";
import { scanChain } from "../storage/sql/scan.ts";
import { type Inspected, Inspector } from "../verify/inspect.ts";
import { inspectValue } from "../verify/inspect-lines.ts";
import type { Verification } from "../verify/report.ts";
import { Verifier, type VerifyOptions } from "../verify/verifier.ts";

const RECORDS_PER_TURN = 250;

export interface RecordSource {
  records: Iterable<unknown>;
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

  const inspector = new Inspector(keys);
  const held: Inspected[] = [];
  let position = 0;
  for (const value of records) {
    if (++position % RECORDS_PER_TURN === 0) await breathe();
    const record = inspectValue(inspector, value);
    if (!record) verifier.findings.addGeneral("unreadable", `Item ${position} is not a record.`);
    else if (unordered) held.push(record);
    else verifier.add(record);
  }
  // Chains may be interleaved, so the numbers alone put each in order.
  for (const record of held.sort((a, b) => a.seq - b.seq)) {
    verifier.add(record);
    if (verifier.checked % RECORDS_PER_TURN === 0) await breathe();
  }

  const walks = [...verifier.walks.values()];
  for (const walk of walks) walk.catchUp();
  if (store && !complete && walks.some(({ history }) => history.hasAbsentParts)) {
    await store.read((snapshot) => readErasures(snapshot, keys, verifier, signal));
  }
  return verifier.finish();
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
        history.read(entry.seq, entry.envelope, findSealFault(entry, keys) ? "forged" : "vouched");
      }
      if (!history.hasAbsentParts) break;
    }
  }
}

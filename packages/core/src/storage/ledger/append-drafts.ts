import type { ErasedParts } from "../../ports/store.ts";
import { type Draft, type OpenedDraft, openDraft } from "../../record/draft.ts";
import { placeholders } from "../sql/scan.ts";
import type { ChainWriter, WriteContext } from "./chain-writer.ts";
import { eraseFromNewRow, recordErasure } from "./erase-parts.ts";
import { type ErasureCheck, loadErasureCheck } from "./tombstones.ts";

/** Observed records that are not stored yet. */
interface Arrivals {
  records: OpenedDraft[];
  partsToErase: ErasureCheck | undefined;
}

/** To be asked after the trail's lock. */
export async function readArrivals(
  context: WriteContext,
  drafts: readonly Draft[],
  resent: boolean,
): Promise<Arrivals> {
  const records = drafts.map(openDraft);
  const ids = records.map(({ indexed }) => indexed.envelope.id);
  const [oldestId = ""] = ids.toSorted();
  const [stored, partsToErase] = await Promise.all([
    resent ? findStored(context, ids) : undefined,
    loadErasureCheck(context, oldestId),
  ]);
  return { records: records.filter(({ indexed }) => !stored?.has(indexed.envelope.id)), partsToErase };
}

/** Appends them without the parts of any subject who was erased meanwhile. */
export function appendArrivals(writer: ChainWriter, { records, partsToErase }: Arrivals): void {
  const erased: ErasedParts = { actor: [], content: [] };
  for (const record of records) {
    const row = writer.append(record);
    if (partsToErase) for (const part of partsToErase(record.indexed)) eraseFromNewRow(row, part, erased);
  }
  recordErasure(writer, erased);
}

async function findStored({ transaction }: WriteContext, ids: string[]): Promise<Set<string>> {
  const rows = await transaction.all<{ id: string }>(
    `SELECT id FROM ${transaction.tables.entries} WHERE id IN (${placeholders(ids)})`,
    ids,
  );
  return new Set(rows.map(({ id }) => id));
}

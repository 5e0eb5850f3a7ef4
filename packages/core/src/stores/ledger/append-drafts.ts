import { type Draft, splitDraft } from "../../record/draft.ts";
import { parseParts } from "../../seal/entry.ts";
import { placeholders } from "../sql/scan.ts";
import type { ErasedParts } from "../store.ts";
import type { ChainWriter, WriteContext } from "./chain-writer.ts";
import { eraseFromNewRow, recordErasure } from "./erase-parts.ts";
import { loadErasureCheck } from "./tombstones.ts";

/** Appends observed records, each once, without the parts of any subject who was erased meanwhile. */
export async function appendDrafts(
  context: WriteContext,
  writer: ChainWriter,
  drafts: readonly Draft[],
  resent: boolean,
): Promise<void> {
  const records = drafts.map((draft) => {
    const parts = splitDraft(draft);
    return { parts, parsed: parseParts(parts) };
  });
  const ids = records.map(({ parsed }) => parsed.envelope.id);
  const alreadyStored = resent ? await findStored(context, ids) : undefined;
  const [oldestId = ""] = ids.toSorted();
  const partsToErase = await loadErasureCheck(context, oldestId);

  const erased: ErasedParts = { actor: [], content: [] };
  for (const { parts, parsed } of records) {
    if (alreadyStored?.has(parsed.envelope.id)) continue;
    const row = writer.append(parts, parsed);
    if (partsToErase) for (const part of partsToErase(parsed)) eraseFromNewRow(row, part, erased);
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

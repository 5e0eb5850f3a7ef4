import type { ErasedParts } from "../../ports/store.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../../record/record.ts";
import type { Transaction } from "../sql/database.ts";
import type { Row } from "../sql/row.ts";
import { placeholders } from "../sql/scan.ts";
import type { ChainWriter } from "./chain-writer.ts";

/** A part goes with its salt and the columns derived from it. Its digest stays, so the chain holds. */
const COLUMNS_OF = {
  actor: ["actor", "actor_salt", "principal_id", "principal_key", "request_id", "request_key"],
  content: ["content", "content_salt", "target_type", "target_id", "target_key"],
} as const satisfies Record<ErasablePart, readonly (keyof Row)[]>;

export function eraseFromNewRow(row: Row, part: ErasablePart, erased: ErasedParts): void {
  if (row[part] === null) return;
  for (const column of COLUMNS_OF[part]) row[column] = null;
  erased[part].push(row.seq);
}

export async function eraseFromStore(
  { all, tables }: Transaction,
  chain: string,
  parts: ErasedParts,
): Promise<ErasedParts> {
  const erased: ErasedParts = { actor: [], content: [] };
  for (const part of ERASABLE_PARTS.filter((name) => parts[name].length > 0)) {
    const rows = await all<{ seq: number }>(
      `UPDATE ${tables.entries} SET ${COLUMNS_OF[part].map((column) => `${column} = NULL`).join(", ")}
       WHERE chain = ? AND seq IN (${placeholders(parts[part])}) AND ${part} IS NOT NULL RETURNING seq`,
      [chain, ...parts[part]],
    );
    erased[part] = rows.map(({ seq }) => seq).sort((a, b) => a - b);
  }
  return erased;
}

export function recordErasure(writer: ChainWriter, erased: ErasedParts): void {
  if (erased.actor.length + erased.content.length > 0) writer.appendSystem("audit.erased", erased);
}

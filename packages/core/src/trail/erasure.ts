import { writeFailed } from "../errors.ts";
import { newStamp } from "../record/id.ts";
import { parseParts } from "../seal/entry.ts";
import { findSealFault } from "../seal/seal.ts";
import { findEditedColumn, ROW_FIELDS, type Row } from "../stores/sql/row.ts";
import type { ErasedParts, Store } from "../stores/store.ts";
import { type Appearances, findAppearances, readRows, type SubjectQuery } from "./subject.ts";

export interface Erasure {
  /** Records that lost one part or both. */
  erased: number;
  /** Of those, the ones in which the subject acted: actor and content are gone. */
  as_principal: number;
  /** And the ones in which others acted on the subject: the content is gone, and the actor stays. */
  as_target: number;
  /** Execution records that name the subject, and stay. */
  executions_kept: number;
}

export function countAppearances({ roles, executions }: Appearances): Erasure {
  const all = [...roles.values()].flatMap((roleOf) => [...roleOf.values()]);
  const own = all.filter((role) => role === "principal").length;
  const kept = [...executions.values()].reduce((sum, seqs) => sum + seqs.size, 0);
  return { erased: all.length, as_principal: own, as_target: all.length - own, executions_kept: kept };
}

/** Erasing a row that was edited to look like the subject's would destroy evidence, with our seal on it. */
function isGenuine(row: Row): boolean {
  if (findSealFault(row, undefined)?.reason === "edited") return false;
  try {
    return findEditedColumn(row, parseParts(row)) === undefined;
  } catch {
    return false;
  }
}

/** Works in short steps, each with its own `audit.erased`, so that an interrupted run can be run again. */
export async function eraseSubject(
  { reader, ledger }: Store,
  subject: SubjectQuery,
  signal: AbortSignal | undefined,
): Promise<Erasure> {
  const beforeId = newStamp().id;
  // An ambiguous subject is refused before anything changes.
  await reader.read((snapshot) => findAppearances(snapshot, subject));
  signal?.throwIfAborted();
  await ledger.markErased(subject, beforeId);

  const steps: { chain: string; parts: ErasedParts }[] = [];
  const edited: Row[] = [];
  const found = await reader.read(async (snapshot) => {
    const appearances = await findAppearances(snapshot, { ...subject, allTenants: true });
    for (const [chain, roleOf] of appearances.roles) {
      for await (const rows of readRows<Row>(
        snapshot,
        { chain, fields: ROW_FIELDS, seqs: roleOf.keys() },
        signal,
      )) {
        const parts: ErasedParts = { actor: [], content: [] };
        for (const row of rows) {
          if (!isGenuine(row)) edited.push(row);
          else {
            parts.content.push(row.seq);
            if (roleOf.get(row.seq) === "principal") parts.actor.push(row.seq);
          }
        }
        steps.push({ chain, parts });
      }
    }
    return appearances;
  });

  for (const { chain, parts } of steps) {
    signal?.throwIfAborted();
    await ledger.erase(chain, parts);
  }
  await ledger.scrub();
  if (edited[0]) {
    throw writeFailed(
      `${edited.length} of the subject's records were tampered with and are left as evidence, the first ` +
        `being ${edited[0].seq} of ${edited[0].chain}. The others are erased. Run \`sealtrail verify\`.`,
      { reason: "tampered" },
    );
  }
  return countAppearances(found);
}

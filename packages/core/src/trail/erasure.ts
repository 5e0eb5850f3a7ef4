import { parseParts } from "../format/entry.ts";
import type { Keyring } from "../format/keys.ts";
import { findSealFault } from "../format/seal.ts";
import type { ErasedParts, Store } from "../ports/store.ts";
import { newStamp } from "../record/id.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { findEditedColumn, ROW_FIELDS, type Row } from "../storage/sql/row.ts";
import type { Problem } from "../verify/report.ts";
import { isSealing, refusal } from "./heads.ts";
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

/** Large records make for shorter steps. */
const TEXT_PER_STEP = 400_000;

type Fault = Pick<Problem, "reason" | "message">;

interface Plan {
  appearances: Appearances;
  steps: { chain: string; parts: ErasedParts }[];
  /** The subject's rows that fail their check. */
  refused: (Fault & { chain: string; seq: number })[];
}

/** Erasing a row that was edited to look like the subject's would destroy evidence, with our seal on it. */
function findFault(row: Row, keys: Keyring, mustBeSealed: boolean): Fault | undefined {
  const fault = mustBeSealed ? findSealFault(row, keys) : undefined;
  try {
    if (fault || findEditedColumn(row, parseParts(row)) === undefined) return fault;
  } catch {
    // Only in a store without seals, where nothing else would notice.
  }
  return { reason: "edited_column", message: "has columns that its texts contradict" };
}

async function planSteps(
  snapshot: Snapshot,
  subject: SubjectQuery,
  check: (row: Row) => Fault | undefined,
  signal: AbortSignal | undefined,
): Promise<Plan> {
  const plan: Plan = { appearances: await findAppearances(snapshot, subject), steps: [], refused: [] };
  for (const [chain, roleOf] of plan.appearances.roles) {
    const request = { chain, fields: ROW_FIELDS, seqs: roleOf.keys() };
    for await (const rows of readRows<Row>(snapshot, request, signal)) {
      let parts: ErasedParts | undefined;
      let length = 0;
      for (const row of rows) {
        const fault = check(row);
        if (fault) {
          plan.refused.push({ ...fault, chain, seq: row.seq });
          continue;
        }
        if (!parts || length > TEXT_PER_STEP) {
          parts = { actor: [], content: [] };
          length = 0;
          plan.steps.push({ chain, parts });
        }
        length += (row.actor?.length ?? 0) + (row.content?.length ?? 0);
        parts.content.push(row.seq);
        if (roleOf.get(row.seq) === "principal") parts.actor.push(row.seq);
      }
    }
  }
  return plan;
}

/** Works in short steps, each with its own `audit.erased`, so that an interrupted run can be run again. */
export async function eraseSubject(
  store: Store,
  subject: SubjectQuery,
  signal: AbortSignal | undefined,
  keys: Keyring,
): Promise<Erasure> {
  const { reader, ledger } = store;
  const beforeId = newStamp().id;
  // An ambiguous subject is refused before anything changes.
  await reader.read((snapshot) => findAppearances(snapshot, subject));
  signal?.throwIfAborted();
  const mustBeSealed = await isSealing(store);
  await ledger.markErased(subject, beforeId);

  const { appearances, steps, refused } = await reader.read((snapshot) =>
    planSteps(
      snapshot,
      { ...subject, allTenants: true },
      (row) => findFault(row, keys, mustBeSealed),
      signal,
    ),
  );
  for (const { chain, parts } of steps) {
    signal?.throwIfAborted();
    await ledger.erase(chain, parts);
  }
  await ledger.scrub();

  const [first] = refused;
  if (!first) return countAppearances(appearances);
  throw refusal(
    `The subject's records are erased, but for ${refused.length} that failed their check and are left as ` +
      `evidence. Record ${first.seq} of ${first.chain} ${first.message}. Run \`sealtrail verify\`.`,
    first.reason,
  );
}

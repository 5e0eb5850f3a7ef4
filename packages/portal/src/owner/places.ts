import type { AuditRecord, Problem } from "@sealtrail/core";
import { ERASABLE_PARTS, findRemovals, type StoreReader, type Trail } from "@sealtrail/core/internal";
import type { Absence, Hole, Position, Removal } from "../protocol.ts";

const MAX_HOLES = 100;
/** How far a neighbour is looked for, past records that are absent too. */
const REACH = 400;
const ABSENCES: readonly string[] = ["missing", "cut_off", "unrecorded_pruning", "unrecorded_removal"];

async function read(
  reader: StoreReader,
  chain: string,
  after: number,
  through: number,
): Promise<AuditRecord[]> {
  if (through < 1) return [];
  return (await reader.scan({ chain, after: Math.max(after, 0), through, limit: REACH }, { name: "records" }))
    .result;
}

export async function recordAt(
  reader: StoreReader,
  { chain, seq }: Position,
): Promise<AuditRecord | undefined> {
  return (await read(reader, chain, seq - 1, seq))[0];
}

/** `through_seq` is the last of the absent records, where that is known. */
export async function neighboursOf(
  reader: StoreReader,
  { chain, seq, through_seq = seq }: Position & { through_seq?: number },
): Promise<Pick<Absence, "before" | "after">> {
  const end = (await reader.chains()).find((one) => one.chain === chain)?.last_seq ?? 0;
  const last = Math.min(seq - 1, end);
  return {
    before: (await read(reader, chain, last - REACH, last)).at(-1),
    after: (await read(reader, chain, through_seq, through_seq + REACH))[0],
  };
}

/** If the control chain fails its check it explains nothing, and the verification says why. */
export async function removalsOf(trail: Trail, { chain, seq }: Position): Promise<Removal[]> {
  const records = await findRemovals(trail, chain, seq).catch(() => []);
  return records.map(({ seq: at, time, action, system: { by, reason } }) => ({
    chain: "control:",
    seq: at,
    time,
    by,
    reason,
    isErasure: action === "audit.erased",
  }));
}

export function hasErasedPart(record: AuditRecord): boolean {
  return ERASABLE_PARTS.some((part) => record[`${part}_digest`] && !record[`${part}_salt`]);
}

/** The newest `audit.erased` records, unchecked. */
export async function erasuresOf(trail: Trail): Promise<AuditRecord[]> {
  return (await trail.query({ kind: "system", action: "audit.erased", limit: 1000 })).records;
}

/** Format 1 recorded an erasure in the chain that it concerns, with no `by` or `reason`. */
export async function format1ErasuresOf(trail: Trail, { chain, seq }: Position): Promise<AuditRecord[]> {
  return (await erasuresOf(trail)).filter(
    ({ v, chain: own, system }) =>
      v === 1 && own === chain && [Object(system).actor, Object(system).content].flat().includes(seq),
  );
}

export async function holesOf(reader: StoreReader, problems: readonly Problem[]): Promise<Hole[]> {
  const holes: Hole[] = [];
  for (const problem of problems.filter(({ reason }) => ABSENCES.includes(reason)).slice(0, MAX_HOLES)) {
    const { before, after } = await neighboursOf(reader, problem);
    const time = (before ?? after)?.time;
    if (time) holes.push({ chain: problem.chain, seq: problem.seq, time, problem });
  }
  return holes;
}

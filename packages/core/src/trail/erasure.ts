import * as z from "zod/mini";
import type { Named } from "../ports/removal-check.ts";
import { toRuns } from "../record/control.ts";
import type { Indexed } from "../record/draft.ts";
import { newStamp } from "../record/id.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";
import { acknowledgeAgain } from "./acknowledge.ts";
import { Amender } from "./amender.ts";
import { ErasurePlan, type Mark } from "./erasure-plan.ts";
import { heldError } from "./holds.ts";
import { type OrderRequest, optionalOrderShape, withoutIds } from "./order.ts";
import { Preconditions, type Progress } from "./preconditions.ts";
import { refusal } from "./refusal.ts";
import {
  countWithoutTenant,
  readSubject,
  refuseAmbiguous,
  type Subject,
  type SubjectDescription,
} from "./subject.ts";
import type { Trail } from "./trail.ts";

export interface ErasureRequest extends SubjectDescription, Partial<OrderRequest> {
  /** `["actor"]` erases who acted, and keeps what was done. Default: both. */
  parts?: readonly ErasablePart[];
}

export interface Erasure {
  /** Records that lost one part or both. */
  erased: number;
  /** Of those, the ones in which the subject acted, for themselves or for another. */
  as_principal: number;
  /** And the ones in which others acted on the subject: the content is gone, and the actor stays. */
  as_target: number;
  /** Execution records that name the subject, and stay. */
  executions_kept: number;
  /** Where a tenant was named: the records with this id and no tenant, such as sign-ins, if there are any. They stay. */
  without_tenant?: number;
  /** From a dry run: records that a legal hold keeps, if there are any. */
  held?: number;
  /** Records in journals that could not be reached, if there are any. */
  left_in_journals?: number;
}

/** Erases the parts that the function names from the records that wait in journals or the outbox. */
export type JournalEraser = (
  partsToErase: (record: Indexed) => readonly ErasablePart[],
) => { left: number } | Promise<{ left: number }>;

export interface ErasureOptions extends Progress {
  eraseFromJournals?: JournalEraser;
}

const RECORDS_PER_STEP = 400;
/** Large records make for shorter steps. */
const TEXT_PER_STEP = 400_000;

const requestShape = {
  ...optionalOrderShape,
  parts: z._default(z.array(z.enum(ERASABLE_PARTS)).check(z.minLength(1)), [...ERASABLE_PARTS]),
};

/** Gives the field for a result. What a journal got since `beforeId`, and what is under a hold, stays. */
export async function clearJournals(
  eraseFromJournals: JournalEraser | undefined,
  { check }: Amender,
  beforeId: string,
  partsOf: (record: Named) => readonly ErasablePart[],
): Promise<Pick<Erasure, "left_in_journals">> {
  const cleared = await eraseFromJournals?.(({ envelope, actor, content }) => {
    const record = { ...envelope, ...actor, ...content };
    return record.id < beforeId && !check.isHeld(record) ? partsOf(record) : [];
  });
  return cleared?.left ? { left_in_journals: cleared.left } : {};
}

/** Each step lies in one chain, in order. */
function* stepsOf(marks: Iterable<Mark>): Generator<[Mark, ...Mark[]]> {
  const inOrder = [...marks].sort(
    (a, b) => Number(!a.isParent) - Number(!b.isParent) || a.chain.localeCompare(b.chain) || a.seq - b.seq,
  );
  let step: [Mark, ...Mark[]] | undefined;
  let size = 0;
  for (const mark of inOrder) {
    const isAlike = step?.[0].chain === mark.chain && step[0].isParent === mark.isParent;
    if (step && isAlike && step.length < RECORDS_PER_STEP && size < TEXT_PER_STEP) step.push(mark);
    else {
      if (step) yield step;
      step = [mark];
      size = 0;
    }
    size += mark.size;
  }
  if (step) yield step;
}

function refuseLeftovers({ failed, held }: ErasurePlan): void {
  const [first] = failed.values();
  if (first) {
    throw refusal(
      `The subject's records are erased, but for ${failed.size} that failed their check and are left as ` +
        `evidence. Record ${first.seq} of ${first.chain} ${first.message}. Run \`sealtrail verify\`, acknowledge what it finds, and erase again.`,
      first.reason,
    );
  }
  if (held.size > 0) {
    throw heldError(
      `The subject's records are erased, but for ${held.size} that a legal hold keeps. Erase again once it is released.`,
    );
  }
}

/** Works in short steps, each with its own `audit.erased`, so that an interrupted run can be run again. */
export async function eraseSubject(
  trail: Trail,
  given: Subject | ErasureRequest,
  options: ErasureOptions = {},
): Promise<Erasure> {
  const { ledger, subjectTypes } = trail;
  const { signal, eraseFromJournals } = options;
  const request = readSubject(given, requestShape);
  const { id, tenant_id, parts, dryRun } = request;
  const order = withoutIds(request, [id, tenant_id]);
  const beforeId = newStamp().id;
  const counts = { erased: 0, as_principal: 0, as_target: 0 };
  const damaged: Mark[] = [];
  const count = ({ acted }: Mark): void => {
    counts.erased++;
    counts[acted ? "as_principal" : "as_target"]++;
  };
  signal?.throwIfAborted();
  await refuseAmbiguous(trail, request);
  if (!dryRun) await ledger.checkHeads();
  const preconditions = new Preconditions(trail, () => "Nothing was erased", options);
  const without_tenant = await countWithoutTenant(trail, request, signal);
  const outside = without_tenant > 0 && { without_tenant };

  return Amender.run(trail, ["audit.held", "audit.key_retired"], async (amender) => {
    const { check } = amender;
    if (check.holdsOn("principal_id", id).length + check.holdsOn("tenant_id", tenant_id).length > 0) {
      throw heldError(
        "The subject is under a legal hold, which stops the erasure. `sealtrail holds` lists the holds.",
      );
    }
    const isChecked = check.settings.sealed && !dryRun;
    if (isChecked) await preconditions.requireNoLoss();
    const search = async (): Promise<ErasurePlan> => {
      const found = await new ErasurePlan(trail, request, amender).search(signal);
      if (isChecked && found.marks.size > 0) await preconditions.requireNoBreak();
      if (isChecked && found.hasRetiredKey) await preconditions.requireLinked();
      return found;
    };
    let plan = await search();
    if (dryRun) {
      plan.marks.forEach(count);
      return {
        ...counts,
        executions_kept: plan.anchors.size,
        ...outside,
        ...(plan.held.size > 0 && { held: plan.held.size }),
      };
    }
    // A tombstone knows of no holds, and would take the parts of a late record that is under one.
    let marked: ReadonlySet<string> | undefined;
    const isUnmarked = (request: string): boolean => request < beforeId && !marked?.has(request);
    // The search after a tombstone finds what was stored just before it, which may name another open request.
    while (plan.held.size === 0 && (!marked || [...plan.openRequests].some(isUnmarked))) {
      const openRequests = [...plan.openRequests].filter(isUnmarked);
      await ledger.markErased({ id, tenant_id, targetTypes: subjectTypes, parts, openRequests }, beforeId);
      marked = plan.openRequests;
      plan = await search();
    }
    const journals = await clearJournals(eraseFromJournals, amender, beforeId, (record) =>
      plan.partsOf(record),
    );
    for (const step of stepsOf(plan.marks.values())) {
      signal?.throwIfAborted();
      const seqsOf = (part: ErasablePart): number[] =>
        step.filter((mark) => mark.parts.includes(part)).map(({ seq }) => seq);
      const erase = { chain: step[0].chain, actor: seqsOf("actor"), content: seqsOf("content") };
      const facts = {
        ...order,
        chain: erase.chain,
        actor: toRuns(erase.actor),
        content: toRuns(erase.content),
      };
      await amender.amend("audit.erased", facts, { erase });
      step.forEach(count);
      damaged.push(...step.filter(({ isDamaged }) => isDamaged));
    }
    await ledger.scrub();
    refuseLeftovers(plan);
    return { ...counts, executions_kept: plan.anchors.size, ...outside, ...journals };
  }).finally(() => acknowledgeAgain(trail, order, damaged));
}

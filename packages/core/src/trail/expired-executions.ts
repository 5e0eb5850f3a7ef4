import { toEntry } from "../format/entry.ts";
import { type Cutoff, expiredBy } from "../ports/expired.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { RemovalCheck } from "../ports/removal-check.ts";
import type { AuditRecord } from "../record/record.ts";

/** One `audit_ref` may be in use in several instances, with three steps in each. */
const MAX_STEPS_FOUND = 1000;

export interface ExpiredExecution {
  /** The anchor first, unless an interrupted run has removed it. */
  steps: AuditRecord[];
  /** The index of its rule. */
  rule: number;
  /** The steps that fail their check. */
  failed: AuditRecord[];
  obstacle?: "held" | "failed" | "unfinished";
}

/** A rule's outcome is the final observation's. Both the start and the end must be past the cut-off. */
function ruleFor(rules: readonly Cutoff[], steps: AuditRecord[], first: AuditRecord): number | undefined {
  const final = steps.find(({ execution }) => execution?.step === "final");
  const rule = expiredBy(rules, { ...first, outcome: final?.outcome });
  const before = rules[rule ?? -1]?.before ?? 0;
  return steps.every(({ time }) => Date.parse(time) < before) ? rule : undefined;
}

/** Without their anchor, steps no longer tell whose they were, and so can be matched by less. */
function forOrphans(rules: readonly Cutoff[]): Cutoff[] {
  return rules.map(({ match: { kind, tenant_id }, before }) => ({ match: { kind, tenant_id }, before }));
}

/** Judges the execution that a step belongs to, from all of its steps, in whichever chains they lie. */
export async function findExpiredExecution(
  reader: StoreReader,
  rules: readonly Cutoff[],
  check: RemovalCheck,
  step: AuditRecord,
): Promise<ExpiredExecution | undefined> {
  const found = await reader.query(
    { kind: ["execution"], audit_ref: step.audit_ref },
    { limit: MAX_STEPS_FOUND },
  );
  const isAnchor = ({ execution }: AuditRecord): boolean => execution?.step === "anchor";
  const steps = found
    .filter(({ instance_id }) => instance_id === step.instance_id)
    .sort((a, b) => Number(isAnchor(b)) - Number(isAnchor(a)) || (a.id < b.id ? -1 : 1));
  const [first] = steps;
  // Each execution is judged once, when its first step is met.
  if (first?.id !== step.id) return undefined;
  const rule = isAnchor(first)
    ? ruleFor(rules, steps, first)
    : forOrphans(rules).findIndex((one) => ruleFor([one], steps, first) === 0);
  if (rule === undefined || rule < 0) return undefined;

  const expired = { steps, rule, failed: steps.filter((one) => check.findFault(toEntry(one))) };
  if (steps.some((one) => check.isHeld(one))) return { ...expired, obstacle: "held" };
  const isFinished = !isAnchor(first) || steps.some(({ execution }) => execution?.step === "final");
  return isFinished ? expired : { ...expired, obstacle: "unfinished" };
}

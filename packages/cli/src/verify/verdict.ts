import type { Problem, Verification } from "@sealtrail/core";
import { counted, figure } from "../terminal/output.ts";
import { paragraphs, Table } from "../terminal/table.ts";

const MAX_LISTED = 20;

export type Verdict = "intact" | "tampered" | "unverified";

/** These say that something to judge by is lacking, and nothing against the records. */
const INCONCLUSIVE: readonly Problem["reason"][] = ["unknown_key", "unvouched", "nothing_checked"];

export function verdictOf({ ok, problems, completeness_checked }: Verification): Verdict {
  if (ok) return "intact";
  const excused = new Set(INCONCLUSIVE);
  // The `audit.erased` that accounts for a missing part may simply lie outside a selection.
  if (!completeness_checked) excused.add("unrecorded_erasure");
  return problems.every(({ reason }) => excused.has(reason)) ? "unverified" : "tampered";
}

function headlineOf(verdict: Verdict, { checked, problem_count }: Verification): string {
  const records = counted(checked, "record");
  if (verdict === "intact") return `Intact: ${records} checked.`;
  if (verdict === "tampered") return `NOT INTACT: ${counted(problem_count, "problem")} in ${records}.`;
  return `NOT VERIFIED: ${records} read, but there is too little to judge them by.`;
}

function listOf(heading: string, items: readonly string[], total: number = items.length): string[] {
  if (total === 0) return [];
  const more = total > MAX_LISTED ? [`and ${figure(total - MAX_LISTED)} more; see --json`] : [];
  return [heading, ...[...items.slice(0, MAX_LISTED), ...more].map((item) => `  ${item}`)];
}

export function describeVerification(verdict: Verdict, report: Verification): string[] {
  const chains = new Table(["CHAIN", "FIRST", "LAST", "INTACT THROUGH", "CHECKPOINT THROUGH"]).lines(
    report.chains.map((one) => [
      one.chain,
      one.first_seq,
      one.last_seq,
      one.intact_through,
      one.vouched_through,
    ]),
  );
  const gaps = report.gaps.map(({ chain, dropped, from, to, reason }) => {
    const lost = dropped === undefined ? "an unknown number of records" : counted(dropped, "record");
    return `${chain}: ${lost} from ${from} to ${to} (${reason})`;
  });
  return paragraphs([
    [headlineOf(verdict, report)],
    listOf(
      "Problems:",
      report.problems.map(({ reason, message }) => `${reason}: ${message}`),
      report.problem_count,
    ),
    report.completeness_checked ? chains : [],
    listOf("Gaps (records that were never stored; not tampering):", gaps),
    listOf(
      "Runs that have not stopped (still running, or killed; not tampering):",
      report.unstopped_runs.map(
        ({ chain, started, run_id }) => `${chain}: started ${started}, run ${run_id}`,
      ),
    ),
    listOf("Notes:", report.notes),
  ]);
}

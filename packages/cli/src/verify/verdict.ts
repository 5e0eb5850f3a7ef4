import type { Problem, Verification } from "@sealtrail/core";
import type { Verdict } from "@sealtrail/core/internal";
import { counted, figure } from "../terminal/output.ts";
import { paragraphs, Table } from "../terminal/table.ts";

const MAX_LISTED = 20;

function headlineOf(verdict: Verdict, { checked, problem_count, acknowledged }: Verification): string {
  const records = counted(checked, "record");
  if (verdict === "intact") {
    const known =
      acknowledged.length > 0 ? `, but for ${counted(acknowledged.length, "acknowledged problem")}` : "";
    return `Intact${known}: ${records} checked.`;
  }
  if (verdict === "tampered") return `NOT INTACT: ${counted(problem_count, "problem")} in ${records}.`;
  return `NOT VERIFIED: ${records} read, but there is too little to judge them by.`;
}

function listOf(heading: string, items: readonly string[], total: number = items.length): string[] {
  if (total === 0) return [];
  const more = total > MAX_LISTED ? [`and ${figure(total - MAX_LISTED)} more; see --json`] : [];
  return [heading, ...[...items.slice(0, MAX_LISTED), ...more].map((item) => `  ${item}`)];
}

export function describeProblems(problems: readonly Problem[], total: number): string[] {
  return listOf(
    "Problems:",
    problems.map(({ reason, message }) => `${reason}: ${message}`),
    total,
  );
}

const REMOVALS = {
  "audit.erased": "erased in",
  "audit.removed": "removed from",
  "audit.pruned": "pruned from",
};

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
  const acknowledged = report.acknowledged.map(
    ({ reason, message, acknowledgement: order }) =>
      `${reason}: ${message} Acknowledged at ${order.time} by ${order.by}: ${order.reason}`,
  );
  const removals = report.removals.map(({ time, action, chain, records, by, reason }) => {
    const order = by === undefined ? "" : `, by ${by}: ${reason}`;
    return `${time}: ${counted(records, "record")} ${REMOVALS[action]} ${chain}${order}`;
  });
  const { proof } = report;
  return paragraphs([
    [headlineOf(verdict, report)],
    proof
      ? [`A proof, signed at ${proof.time}, of the records that match ${JSON.stringify(proof.filter)}.`]
      : [],
    describeProblems(report.problems, report.problem_count),
    listOf("Acknowledged:", acknowledged),
    report.completeness_checked ? chains : [],
    listOf("Checkpoints, newest first:", report.checkpoints.map(({ message }) => message).reverse()),
    listOf("Recorded removals since the oldest checkpoint (not tampering):", removals),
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

import { planAcknowledgement } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define } from "../arguments/command.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { ownPlace, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { type ProofOptions, readProof, withCheckpoints } from "../verify/files.ts";
import { describeProblems } from "../verify/verdict.ts";

async function acknowledge(options: ConfirmOptions & ProofOptions & Required<OrderOptions>): Promise<void> {
  const { checkpoint, placeProblems } = await readProof(options, ownPlace());
  await withTrail(options, async (trail) => {
    const { record, ...found } = await withProgress("Verifying", (onProgress) =>
      planAcknowledgement(trail, { checkpoint, placeProblems, onProgress }),
    );
    const { problems, problem_count, warning = [] } = found;
    const plan = [
      ...describeProblems(problems, problem_count),
      "These will be listed by every later verification, and will no longer fail it.",
      warning,
    ].flat();
    if (problem_count > 0 && !(await confirm(options, found, plan))) return;
    await record({ by: options.by, reason: options.reason });
    const line =
      problem_count > 0
        ? `Acknowledged ${counted(problem_count, "problem")}.`
        : "The trail verifies. There is nothing to acknowledge.";
    await (options.json ? printJson([found]) : print([line, warning].flat()));
  });
}

export function addAcknowledge(program: Command): void {
  const command = program
    .command("acknowledge")
    .description("record the problems that verify finds now, and go on");
  withCheckpoints(withOrder(command, "required"), "also acknowledge what is lost against this checkpoint");
  const examples = [
    'sealtrail acknowledge --checkpoint checkpoint.json --by ops --reason "failover, incident 41"',
  ];
  define(withConfirmation(command), examples, acknowledge);
}

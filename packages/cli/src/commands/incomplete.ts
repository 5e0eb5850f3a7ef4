import type { Command } from "commander";
import { define, type GlobalOptions, once } from "../arguments/command.ts";
import { requireInstance, withTrail } from "../store.ts";
import { print, printJson, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { Table } from "../terminal/table.ts";

async function incomplete(options: GlobalOptions & { instance?: string }): Promise<void> {
  const executions = await withTrail(options, async (trail) => {
    await requireInstance(trail, options.instance);
    return withProgress("Searching", () => trail.reader.incomplete(options.instance));
  });
  if (options.json) return printJson(executions);
  if (executions.length === 0) return tell("Every execution has its final observation.");
  const rows = executions.map(({ anchor, instance, audit_ref }) => [
    anchor.recorded_at,
    instance,
    anchor.principal_ref,
    anchor.operation_id,
    anchor.attempt_id,
    audit_ref,
  ]);
  await print(
    new Table(["ANCHORED", "INSTANCE", "PRINCIPAL", "OPERATION", "ATTEMPT", "AUDIT REF"]).lines(rows),
  );
}

export function addIncomplete(program: Command): void {
  const command = program
    .command("incomplete")
    .summary("list gated executions with no final observation")
    .description("List gated executions with no final observation: they still run, or their process died.")
    .option("--instance <name>", "only this instance", once);
  define(command, ["sealtrail incomplete", "sealtrail incomplete --instance payments --json"], incomplete);
}

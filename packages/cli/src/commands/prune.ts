import { invalidInput, type PruningPlan, planPruning, prune } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, once } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { parseAge, parseDate } from "../arguments/time.ts";
import { keepHeapSmall } from "../heap.ts";
import { labelOf, requireInstance, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { interruption } from "../terminal/interrupt.ts";
import { describeKept } from "../terminal/kept.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { Table } from "../terminal/table.ts";

interface Options extends ConfirmOptions, FilterOptions, OrderOptions {
  olderThan?: Date;
  before?: Date;
  instance?: string;
}

function describePlan({ chains, kept }: PruningPlan): string[] {
  const rows = chains.map(({ chain, records, first_seq, last_seq }) => [chain, records, first_seq, last_seq]);
  return [...new Table(["CHAIN", "RECORDS", "FIRST", "LAST"]).lines(rows), ...describeKept(kept)];
}

function pruneRecords(options: Options): Promise<void> {
  keepHeapSmall();
  const { instance, by, reason, olderThan, before = olderThan } = options;
  if (!before) throw invalidInput("Say what to prune, with --older-than 400d or --before 2026-01-01.");
  const time = before.toISOString();
  if (before.getTime() > Date.now())
    throw invalidInput(`${time} is in the future, and would prune everything.`);
  const request = { before, instance, by, reason, filter: filterOf(options) };
  return withTrail(options, async (trail) => {
    await requireInstance(trail, instance);
    const plan = await withProgress("Planning", () => planPruning(trail, request));
    if (plan.pruned > 0 || options.dryRun) {
      const heading = `To delete ${counted(plan.pruned, "record")} from before ${time} in ${labelOf(options)}:`;
      if (!(await confirm(options, { before: time, ...plan }, [heading, ...describePlan(plan)]))) return;
    }
    const signal = interruption();
    // An empty plan was not agreed to, so what has come due since waits for the next run.
    const done =
      plan.pruned > 0
        ? await withProgress("Checking and pruning", (onProgress) =>
            prune(trail, { ...request, onProgress, signal }),
          )
        : plan;
    const summary = `Pruned ${counted(done.pruned, "record")} from before ${time}.`;
    await (options.json
      ? printJson([{ before: time, ...done }])
      : print([summary, ...describeKept(done.kept)]));
  });
}

export function addPrune(program: Command): void {
  const command = program
    .command("prune")
    .summary("delete old records; the trail still verifies")
    .description("Check and delete old records. Executions go only with --kind execution.")
    .option("--older-than <age>", "such as 90d, 18mo or 7y", parseAge)
    .addOption(
      new Option("--before <date>", "a date (midnight UTC) or a time")
        .argParser((text) => parseDate(text))
        .conflicts("olderThan"),
    )
    .option("--instance <name>", "only this instance (default: all)", once);
  const examples = [
    "sealtrail prune --older-than 400d --dry-run",
    'sealtrail prune --older-than 30d --kind request --method GET --by ops --reason "reads expire" --yes',
    "sealtrail prune --before 2026-01-01 --instance api --yes",
  ];
  const kinds = "request, event; with no filter, system too";
  define(withFilters(withConfirmation(withOrder(command, "optional")), kinds), examples, pruneRecords);
}

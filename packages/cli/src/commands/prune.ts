import type { Pruning } from "@sealtrail/core";
import { chainInstance, invalidInput } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, once } from "../arguments/command.ts";
import { parseAge, parseDate } from "../arguments/time.ts";
import { labelOf, requireInstance, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { Table } from "../terminal/table.ts";

interface Options extends ConfirmOptions {
  olderThan?: Date;
  before?: Date;
  instance?: string;
}

function describePlan({ prefixes }: Pruning): string[] {
  return new Table(["INSTANCE", "RECORDS", "FIRST", "LAST"]).lines(
    prefixes.map(({ chain, first_seq, last_seq }) => [
      chainInstance(chain),
      last_seq - first_seq + 1,
      first_seq,
      last_seq,
    ]),
  );
}

function prune(options: Options): Promise<void> {
  const { instance, olderThan, before = olderThan } = options;
  if (!before) throw invalidInput("Say what to prune, with --older-than 400d or --before 2026-01-01.");
  const time = before.toISOString();
  if (before.getTime() > Date.now())
    throw invalidInput(`${time} is in the future, and would prune everything.`);
  return withTrail(options, async (trail) => {
    await requireInstance(trail, instance);
    const plan = await trail.planPruning({ before, instance });
    let done = plan;
    if (plan.pruned > 0 || options.dryRun) {
      if (!options.dryRun) trail.keys();
      const heading = `To delete ${counted(plan.pruned, "record")} from before ${time} in ${labelOf(options)}:`;
      if (!(await confirm(options, { before: time, ...plan }, [heading, ...describePlan(plan)]))) return;
      done = await withProgress("Verifying and pruning", (onProgress) =>
        trail.prune({ before, instance, onProgress }),
      );
    }
    const summary = `Pruned ${counted(done.pruned, "record")} from before ${time}.`;
    await (options.json ? printJson([{ before: time, ...done }]) : print([summary]));
  });
}

export function addPrune(program: Command): void {
  const command = program
    .command("prune")
    .summary("delete old records; the trail still verifies")
    .description("Verify the trail, then delete its oldest records. Execution records are never pruned.")
    .option("--older-than <age>", "such as 90d, 18mo or 7y", parseAge)
    .addOption(
      new Option("--before <date>", "a date (midnight UTC) or a time")
        .argParser((text) => parseDate(text))
        .conflicts("olderThan"),
    )
    .option("--instance <name>", "only this instance (default: all)", once);
  const examples = [
    "sealtrail prune --older-than 400d --dry-run",
    "sealtrail prune --before 2026-01-01 --instance api --yes",
  ];
  define(withConfirmation(command), examples, prune);
}

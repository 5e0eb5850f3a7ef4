import { purgeTenant } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, once } from "../arguments/command.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { keepHeapSmall } from "../heap.ts";
import { journalEraser, withOutbox } from "../journals.ts";
import { labelOf, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { interruption } from "../terminal/interrupt.ts";
import { describeJournals, describeKept } from "../terminal/kept.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

interface Options extends ConfirmOptions, Required<OrderOptions> {
  tenant: string;
}

function purge(options: Options): Promise<void> {
  keepHeapSmall();
  const { tenant, by, reason } = options;
  return withTrail(options, async (trail) => {
    const plan = await withProgress("Planning", () =>
      purgeTenant(trail, tenant, { by, reason, dryRun: true }),
    );
    const heading = `To delete ${counted(plan.purged, "record")} of the tenant "${tenant}" from ${labelOf(options)}.`;
    if (!(await confirm(options, plan, [heading, ...describeKept(plan.kept)]))) return;
    const signal = interruption();
    const eraseFromJournals = await journalEraser(options, trail);
    const done = await withProgress("Checking and purging", (onProgress) =>
      purgeTenant(trail, tenant, { by, reason, onProgress, signal }, eraseFromJournals),
    );
    const lines = [...describeKept(done.kept), ...describeJournals(done.left_in_journals)];
    await (options.json ? printJson([done]) : print([`Purged ${counted(done.purged, "record")}.`, ...lines]));
  });
}

export function addPurge(program: Command): void {
  const command = program
    .command("purge")
    .summary("delete a tenant's records; the trail still verifies")
    .description("Check and delete a tenant's requests, events and finished executions.")
    .requiredOption("--tenant <id>", "the tenant", once);
  const examples = ['sealtrail purge --tenant acme --by ops --reason "contract ended" --dry-run'];
  define(withConfirmation(withOrder(withOutbox(command), "required")), examples, purge);
}

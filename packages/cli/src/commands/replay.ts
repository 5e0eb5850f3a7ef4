import { streamSink } from "@sealtrail/core";
import { replayJournals, writeFailed } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, type GlobalOptions } from "../arguments/command.ts";
import { sinkOf, withTrail } from "../store.ts";
import { counted, print, printJson } from "../terminal/output.ts";

interface Options extends GlobalOptions {
  all?: boolean;
  stdout?: boolean;
  dryRun?: boolean;
}

async function replay(options: Options): Promise<void> {
  const { all, stdout, dryRun, json } = options;
  const keys = await withTrail(options, async (trail) => trail.keys());
  const to = stdout ? streamSink(process.stdout) : undefined;
  const journals = await replayJournals({ sink: await sinkOf(options), keys, all, to, dryRun });
  const left = journals.filter(({ skipped }) => skipped);
  const replayed = journals.reduce((sum, { records, skipped }) => sum + (skipped ? 0 : records), 0);
  const summary = `${dryRun ? "Would replay" : "Replayed"} ${counted(replayed, "record")}.`;
  // With --stdout, the output is the records alone.
  if (!stdout || dryRun) await (json ? printJson([{ replayed, journals }]) : print([summary]));
  const reasons = left.map(
    ({ path, records, skipped }) => `${counted(records, "record")} left in ${path}: ${skipped}`,
  );
  if (left.length > 0) throw writeFailed(reasons.join(" "), { reason: "unclaimed" });
}

export function addReplay(program: Command): void {
  const command = program
    .command("replay")
    .summary("store the records that wait in abandoned journals")
    .description("Store what waits in the audit folder's journals, where no running process will deliver it.")
    .option("--all", "also the journals that were written for another store")
    .option("--stdout", "print the journals of stream and custom sinks as sealed NDJSON, and remove them")
    .option("--dry-run", "only count");
  define(
    command,
    [
      "sealtrail replay --dry-run",
      "sealtrail replay --db postgres://db.internal/app",
      "sealtrail replay --stdout >> audit.ndjson",
    ],
    replay,
  );
}

import { setTimeout as sleep } from "node:timers/promises";
import { checkFilter, endPositions, readNext, subscribeTo } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, wholeNumber } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { hasReason } from "../exit.ts";
import { withTrail } from "../store.ts";
import { interruption } from "../terminal/interrupt.ts";
import { recordPrinter } from "../terminal/records.ts";

const POLL_MS = 250;
const PAGE = 1000;

interface Options extends FilterOptions {
  lines: number;
  follow?: boolean;
}

function tail(options: Options): Promise<void> {
  const filter = filterOf(options);
  const subscription = subscribeTo(checkFilter(filter));
  const printRecords = recordPrinter(options.json);
  const isFollowing = options.follow !== false;
  return withTrail(options, async (trail) => {
    const signal = interruption();
    let seen = await endPositions(trail.reader);
    const latest = options.lines > 0 ? (await trail.query({ ...filter, limit: options.lines })).records : [];
    await printRecords(
      latest.filter(({ chain, seq }) => !isFollowing || seq <= (seen.get(chain)?.seq ?? 0)).reverse(),
    );
    while (isFollowing && !signal.aborted) {
      try {
        const { records, positions } = await readNext(trail.reader, subscription, seen, { limit: PAGE });
        if (records.length > 0) await printRecords(records);
        seen = positions;
        if (records.length === PAGE) continue;
      } catch (error) {
        // The app started while the store was being read.
        if (!hasReason(error, "changed")) throw error;
      }
      await sleep(POLL_MS);
    }
  });
}

export function addTail(program: Command): void {
  const command = program
    .command("tail")
    .description("show the latest records, then new ones as they are stored")
    .option("-n, --lines <count>", "how many earlier records", wholeNumber(0, PAGE), 10)
    .option("-f, --follow", "go on until Ctrl-C (the default)")
    .option("--no-follow", "stop after the earlier records");
  const examples = ["sealtrail tail", "sealtrail tail --outcome denied --tenant acme --json"];
  define(withFilters(command, "request, event"), examples, tail);
}

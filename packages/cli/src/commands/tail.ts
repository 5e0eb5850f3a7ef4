import { setTimeout as sleep } from "node:timers/promises";
import type { AuditRecord, Filter } from "@sealtrail/core";
import type { Trail } from "@sealtrail/core/internal";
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

/** Follows by sequence number and not by time: a slow request is stored after later ones. */
async function* newRecords(
  trail: Trail,
  filter: Filter,
  seen: Map<string, number>,
): AsyncGenerator<AuditRecord[]> {
  for (const { chain, last_seq } of await trail.chains()) {
    for (let seq = seen.get(chain) ?? 0; seq < last_seq; ) {
      const records = await trail.after(chain, seq, PAGE, filter);
      seq = Math.max(records.at(-1)?.seq ?? 0, records.length < PAGE ? last_seq : 0);
      seen.set(chain, seq);
      if (records.length > 0) yield records;
    }
  }
}

function tail(options: Options): Promise<void> {
  const filter = filterOf(options);
  const printRecords = recordPrinter(options.json);
  const isFollowing = options.follow !== false;
  return withTrail(options, async (trail) => {
    const signal = interruption();
    const seen = new Map((await trail.chains()).map(({ chain, last_seq }) => [chain, last_seq]));
    const latest = options.lines > 0 ? (await trail.query({ ...filter, limit: options.lines })).records : [];
    await printRecords(
      latest.filter(({ chain, seq }) => !isFollowing || seq <= (seen.get(chain) ?? 0)).reverse(),
    );
    while (isFollowing && !signal.aborted) {
      try {
        for await (const records of newRecords(trail, filter, seen)) await printRecords(records);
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

import type { Command } from "commander";
import { define, once, wholeNumber } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { withTrail } from "../store.ts";
import { tell } from "../terminal/output.ts";
import { recordPrinter } from "../terminal/records.ts";

const MAX_PAGE = 1000;

interface Options extends FilterOptions {
  limit: number;
  all?: boolean;
  cursor?: string;
}

function query(options: Options): Promise<void> {
  const filter = filterOf(options);
  const printRecords = recordPrinter(options.json);
  const limit = options.all ? Number.POSITIVE_INFINITY : options.limit;
  return withTrail(options, async (trail) => {
    let { cursor } = options;
    let shown = 0;
    do {
      const page = await trail.query({ ...filter, cursor, limit: Math.min(limit - shown, MAX_PAGE) });
      await printRecords(page.records);
      shown += page.records.length;
      cursor = page.cursor;
    } while (cursor && shown < limit);
    if (cursor) tell(`There are more. Add --all, or --cursor ${cursor} for the next ones.`);
    if (shown === 0 && !options.json) tell("No records match.");
  });
}

export function addQuery(program: Command): void {
  const command = program
    .command("query")
    .description("list records, newest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1), 50)
    .option("--all", "every match")
    .option("--cursor <cursor>", "go on from an earlier query with the same filters", once);
  const examples = [
    "sealtrail query --principal u_42 --since 7d",
    "sealtrail query --target invoice:1042",
    "sealtrail query --outcome denied,failure --since 2026-03-01 --until 2026-04-01 --all --json",
  ];
  define(withFilters(command, "request, event"), examples, query);
}

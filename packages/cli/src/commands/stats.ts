import type { Filter } from "@sealtrail/core";
import type { ChainExtent, Trail, ValueCount } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, wholeNumber } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { labelOf, withTrail } from "../store.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { paragraphs, Table } from "../terminal/table.ts";

const HEADINGS = {
  kind: "KIND",
  outcome: "OUTCOME",
  action: "TOP ACTIONS",
  principal_id: "TOP PRINCIPALS",
  tenant_id: "TOP TENANTS",
} as const;
const FIELDS = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
/** More than there are kinds or outcomes. */
const EVERY_VALUE = 100;

interface Options extends FilterOptions {
  top: number;
}

interface Statistics {
  records: number;
  first?: string;
  last?: string;
  by: Record<string, ValueCount[]>;
  chains: ChainExtent[];
}

async function gather(trail: Trail, filter: Filter, top: number): Promise<Statistics> {
  const chains = await trail.chains();
  const span = await trail.timeSpan(filter);
  const counts = FIELDS.map(async (field) => {
    const limit = field === "kind" || field === "outcome" ? EVERY_VALUE : top;
    return [field, await trail.top(field, filter, limit)] as const;
  });
  const by = Object.fromEntries(await Promise.all(counts));
  return {
    records: (by.kind ?? []).reduce((sum, { count }) => sum + count, 0),
    first: span && new Date(span.first).toISOString(),
    last: span && new Date(span.last).toISOString(),
    by,
    chains,
  };
}

async function stats(options: Options): Promise<void> {
  const filter = filterOf(options);
  const found = await withProgress("Counting", () =>
    withTrail(options, (trail) => gather(trail, filter, options.top)),
  );
  if (options.json) return printJson([found]);
  const { records, first, last, by, chains } = found;
  await print(
    paragraphs([
      [labelOf(options), `${counted(records, "record")}${first ? `, from ${first} to ${last}` : ""}`],
      ...FIELDS.map((field) =>
        new Table(["COUNT", HEADINGS[field]]).lines(
          (by[field] ?? []).map(({ count, value }) => [count, value]),
        ),
      ),
      new Table(["CHAIN", "FIRST", "LAST"]).lines(
        chains.map((one) => [one.chain, one.first_seq, one.last_seq]),
      ),
    ]),
  );
}

export function addStats(program: Command): void {
  const command = program
    .command("stats")
    .description("count records by kind, outcome, action, principal and tenant")
    .option("--top <count>", "how many actions, principals and tenants", wholeNumber(1), 10);
  const examples = ["sealtrail stats --since 24h", "sealtrail stats --outcome denied --top 3 --json"];
  define(withFilters(command, "request, event"), examples, stats);
}

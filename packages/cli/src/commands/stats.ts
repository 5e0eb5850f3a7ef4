import type { Filter } from "@sealtrail/core";
import { type ChainExtent, checkFilter, type Trail, type ValueCount } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, listOf, oneOf, wholeNumber } from "../arguments/command.ts";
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
  via_id: "TOP VIA",
  ip: "TOP ADDRESSES",
  path: "TOP PATHS",
  target: "TOP TARGETS",
  route: "TOP ROUTES",
  method: "METHOD",
  status: "STATUS",
  session_ref: "TOP SESSIONS",
} as const;
type Field = keyof typeof HEADINGS;
/** As the filters name them. */
const NAMES: Record<string, Field> = {
  principal: "principal_id",
  tenant: "tenant_id",
  via: "via_id",
  session: "session_ref",
  address: "ip",
};
const USUAL: Field[] = ["kind", "outcome", "action", "principal_id", "tenant_id"];
/** More than there are kinds or outcomes. */
const EVERY_VALUE = 100;

interface Options extends FilterOptions {
  top: number;
  by?: string[];
}

interface Statistics {
  records: number;
  first?: string;
  last?: string;
  by: Record<string, ValueCount[]>;
  chains: Omit<ChainExtent, "hash">[];
}

async function gather({ reader }: Trail, filter: Filter, fields: Field[], top: number): Promise<Statistics> {
  const selection = checkFilter(filter);
  const chains = (await reader.chains()).map(({ chain, first_seq, last_seq }) => ({
    chain,
    first_seq,
    last_seq,
  }));
  const span = await reader.timeSpan(selection);
  // The kinds give the total.
  const counts = [...new Set<Field>(["kind", ...fields])].map(async (field) => {
    const limit = field === "kind" || field === "outcome" ? EVERY_VALUE : top;
    return [field, await reader.countValues(selection, field, limit)] as const;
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
  const fields = options.by?.map((name) => NAMES[name] ?? (name as Field)) ?? USUAL;
  const found = await withProgress("Counting", () =>
    withTrail(options, (trail) => gather(trail, filter, fields, options.top)),
  );
  if (options.json) return printJson([found]);
  const { records, first, last, by, chains } = found;
  await print(
    paragraphs([
      [labelOf(options), `${counted(records, "record")}${first ? `, from ${first} to ${last}` : ""}`],
      ...fields.map((field) =>
        new Table(["COUNT", HEADINGS[field]]).lines(
          (by[field] ?? []).map(({ count, value, type }) => [
            count,
            type === undefined ? value : `${type}:${value}`,
          ]),
        ),
      ),
      new Table(["CHAIN", "FIRST", "LAST"]).lines(
        chains.map((one) => [one.chain, one.first_seq, one.last_seq]),
      ),
    ]),
  );
}

export function addStats(program: Command): void {
  const choices = [
    ...Object.keys(HEADINGS).filter(
      (field) => !Object.values(NAMES).includes(field as Field) || field === "ip",
    ),
    ...Object.keys(NAMES),
  ];
  const command = program
    .command("stats")
    .description("count records by action, principal, tenant, address and more")
    .option(
      "--by <list>",
      `what to count by: ${choices.join(", ")} (default: kind, outcome, action, principal, tenant)`,
      listOf(oneOf([...new Set([...choices, ...Object.values(NAMES)])])),
    )
    .option("--top <count>", "how many values of each", wholeNumber(1), 10);
  const examples = [
    "sealtrail stats --since 24h",
    "sealtrail stats --outcome denied --by ip,path --top 3 --json",
  ];
  define(withFilters(command, "request, event"), examples, stats);
}

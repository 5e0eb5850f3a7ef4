import type { StoreOptions } from "../options.ts";
import { format, median, spread, table } from "../report/figures.ts";
import { runSql } from "../stores/database.ts";
import { newPlace, removePlace } from "../stores/places.ts";
import { commands, exporting, removal, verification } from "./commands.ts";
import { Programs } from "./programs.ts";
import { DAY_MS, type Figure, HISTORY_DAYS } from "./protocol.ts";
import { viewer } from "./viewer.ts";

/** In the order in which they run: those that add or remove many records come last. */
export const STORE_SCENARIOS = {
  queries: (programs, rounds) => programs.figuresOf("queries", rounds),
  viewer,
  verify: verification,
  export: exporting,
  commands,
  stalls: (programs, rounds) => programs.figuresOf("stalls", rounds),
  writes: (programs, rounds) => programs.figuresOf("writes", rounds),
  removal,
} satisfies Record<string, (programs: Programs, rounds: number) => Promise<Figure[]>>;

export type StoreScenario = keyof typeof STORE_SCENARIOS;
export type Measured = Figure & { scenario: StoreScenario; size: number };

export async function runStoreSuite(
  root: string,
  { store, sizes, scenarios, rounds, node }: StoreOptions,
): Promise<{ figures: Measured[]; problems: string[] }> {
  const figures: Measured[] = [];
  const problems: string[] = [];
  for (const size of sizes) {
    const place = newPlace(root);
    const programs = new Programs(node, { store, place, size, start: Date.now() - HISTORY_DAYS * DAY_MS });
    try {
      console.error(
        `${format(size, 0)} records: filled in ${format((await programs.probe("fill")).seconds, 0)} s`,
      );
      // As autovacuum would have, in the months that such a trail takes to grow.
      if (store === "postgres")
        await runSql(place, { store }, `VACUUM ANALYZE ${place.schema}.audit_entries`);
      for (const scenario of scenarios) {
        console.error(`${format(size, 0)} records: ${scenario}`);
        await STORE_SCENARIOS[scenario](programs, rounds).then(
          (found) => figures.push(...found.map((figure) => ({ ...figure, scenario, size }))),
          (error) => problems.push(`${scenario} at ${size} records: ${error.message}`),
        );
      }
    } finally {
      await removePlace(place, store);
    }
  }
  return { figures, problems };
}

function cellOf(figure: Figure | undefined): string {
  if (!figure) return "n/a";
  const { values, target } = figure;
  const middle = median(values);
  const text = spread(values, middle >= 100 ? 0 : middle >= 2 ? 1 : 2);
  if (!target) return text;
  const isMet = "atMost" in target ? middle <= target.atMost : middle >= target.atLeast;
  return `${text}, ${isMet ? "met" : "**missed**"}`;
}

function targetOf({ target }: Figure): string {
  if (!target) return "";
  return "atMost" in target ? `at most ${target.atMost}` : `at least ${format(target.atLeast, 0)}`;
}

export function storeSections(figures: Measured[], { sizes, scenarios }: StoreOptions): string[] {
  const labelOf = ({ name, unit }: Figure): string => `${name}, ${unit}`;
  return scenarios.flatMap((scenario) => {
    const own = figures.filter((figure) => figure.scenario === scenario);
    const rows = [...new Map(own.map((figure) => [labelOf(figure), figure]))].map(([label, figure]) => [
      figure.name,
      figure.unit,
      ...sizes.map((size) => cellOf(own.find((one) => one.size === size && labelOf(one) === label))),
      targetOf(figure),
    ]);
    const header = ["", "unit", ...sizes.map((size) => `${format(size, 0)} records`), "target"];
    return [`## ${scenario}`, table(header, rows)];
  });
}

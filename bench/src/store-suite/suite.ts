import type { StoreOptions } from "../options.ts";
import { describe, format, median, spread, table, verdict } from "../report/figures.ts";
import { countBytes } from "../stores/count.ts";
import { removePlace } from "../stores/places.ts";
import { commands, exporting, proofs, purge, removal, replay, verification } from "./commands.ts";
import { copyInto, Fills } from "./fill.ts";
import { forwarding } from "./forward.ts";
import { migration } from "./migration.ts";
import type { Task } from "./probe.ts";
import type { Programs } from "./programs.ts";
import type { Figure, Site } from "./protocol.ts";
import { viewer } from "./viewer.ts";

type Scenario = (programs: Programs, rounds: number) => Promise<Figure[]>;

const probing =
  (task: Task): Scenario =>
  (programs, rounds) =>
    programs.figuresOf(task, rounds);

/** In the order in which they run: those that add or remove many records come last. */
const ON_ONE_STORE = {
  bytes: async ({ site }) => [
    {
      name: "a record, indexes included",
      unit: "bytes",
      values: [(await countBytes(site.place, site)) / site.size],
    },
  ],
  queries: probing("queries"),
  viewer,
  portal: probing("portal"),
  feed: probing("feed"),
  forward: forwarding,
  proofs,
  verify: verification,
  export: exporting,
  commands,
  stalls: probing("stalls"),
  writes: probing("writes"),
  replay,
  outbox: probing("outbox"),
  erasure: removal,
  purge,
  pruning: probing("pruning"),
} satisfies Record<string, Scenario>;

export type StoreScenario = keyof typeof ON_ONE_STORE | "migration";
export type Measured = Figure & { scenario: StoreScenario; size: number };

/** Those that can run. */
export function storeScenarios(store: Site["store"], hasBaseline: boolean): StoreScenario[] {
  const all = [...Object.keys(ON_ONE_STORE), ...(hasBaseline ? ["migration"] : [])];
  return all.filter((name) => name !== "outbox" || store === "postgres") as StoreScenario[];
}

export async function runStoreSuite(
  root: string,
  { store, sizes, scenarios, rounds, node, keep }: StoreOptions,
): Promise<{ figures: Measured[]; problems: string[] }> {
  const figures: Measured[] = [];
  const problems: string[] = [];
  const fills = new Fills(node, root, keep);
  for (const size of sizes) {
    const measure = async (scenario: StoreScenario, work: () => Promise<Figure[]>): Promise<void> => {
      const start = performance.now();
      await work().then(
        (found) => figures.push(...found.map((figure) => ({ ...figure, scenario, size }))),
        (error) => {
          problems.push(`${scenario} at ${size} records: ${error.message}`);
          console.error(problems.at(-1));
        },
      );
      console.error(
        `${format(size, 0)} records: ${scenario} took ${format((performance.now() - start) / 1000, 0)} s`,
      );
    };
    const onOneStore = scenarios.filter((scenario) => scenario !== "migration");
    if (onOneStore.length > 0) {
      const original = await fills.original(size, {});
      const programs = fills.blank(original, store);
      try {
        await copyInto(programs, original);
        for (const scenario of onOneStore)
          await measure(scenario, () => ON_ONE_STORE[scenario](programs, rounds));
      } finally {
        await removePlace(programs.site.place, store);
      }
    }
    if (scenarios.includes("migration")) await measure("migration", () => migration(fills, size, store));
  }
  return { figures, problems };
}

function cellOf(figure: Figure | undefined): string {
  if (!figure) return "n/a";
  const { values, target } = figure;
  const middle = median(values);
  const text = spread(values, middle >= 100 ? 0 : middle >= 2 ? 1 : 2);
  return target ? `${text}, ${verdict(values, target)}` : text;
}

export function storeSections(figures: Measured[], { sizes, scenarios }: StoreOptions): string[] {
  const labelOf = ({ name, unit }: Figure): string => `${name}, ${unit}`;
  return scenarios.flatMap((scenario) => {
    const own = figures.filter((figure) => figure.scenario === scenario);
    const rows = [...new Map(own.map((figure) => [labelOf(figure), figure]))].map(([label, figure]) => [
      figure.name,
      figure.unit,
      ...sizes.map((size) => cellOf(own.find((one) => one.size === size && labelOf(one) === label))),
      figure.target ? describe(figure.target) : "",
    ]);
    const header = ["", "unit", ...sizes.map((size) => `${format(size, 0)} records`), "target"];
    return [`## ${scenario}`, table(header, rows)];
  });
}

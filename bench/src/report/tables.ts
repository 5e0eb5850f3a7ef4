import type { Options } from "../options.ts";
import { type Comparison, IDLE_TARGET, SOAK_TARGET, TARGET_CONNECTIONS, variantsOf } from "../suites.ts";
import type { Trial } from "../trial.ts";
import type { Framework, VariantName } from "../variants.ts";
import {
  cpuPerRequest,
  drainedRate,
  type Figure,
  format,
  loopCpuPerRequest,
  median,
  peakMegabytes,
  rate,
  spread,
  table,
} from "./figures.ts";

/** The trials of one framework in one round. */
type Round = Partial<Record<VariantName, Trial>>;
type Column = [title: string, figure: Figure, digits: number];

const GENERATOR_LIMIT = 0.9;

const LOAD_COLUMNS: Column[] = [
  ["req/s", rate, 0],
  ["req/s with drain", drainedRate, 0],
  ["p99 ms", (trial) => trial.p99Ms, 1],
  ["CPU µs/req", cpuPerRequest, 1],
  ["event-loop µs/req", loopCpuPerRequest, 1],
  ["peak MB", peakMegabytes, 0],
  ["generator busy %", (trial) => trial.busy * 100, 0],
];

const startupMs: Figure = (trial) => trial.startupMs;
const cpuPercent: Figure = (trial) => trial.cpuMicros / trial.seconds / 1e4;
const IDLE_COLUMNS: Column[] = [
  ["start-up ms", startupMs, 0],
  ["idle CPU, % of a core", cpuPercent, 3],
  ["MB", peakMegabytes, 0],
];

function quarterMegabytes(quarter: number): Figure {
  return ({ rssMegabytes: all }) =>
    median(all.slice(((quarter - 1) * all.length) / 4, (quarter * all.length) / 4));
}
const SOAK_COLUMNS = [1, 2, 3, 4].map((n): Column => [`MB in quarter ${n}`, quarterMegabytes(n), 0]);

function figuresTable(trials: Trial[], frameworks: Framework[], columns: Column[]): string {
  const rows = frameworks.flatMap((framework) =>
    variantsOf((trials[0] as Trial).scenario).flatMap((variant) => {
      const rounds = trials.filter((trial) => trial.framework === framework && trial.variant === variant);
      const cells = columns.map(([, figure, digits]) => spread(rounds.map(figure), digits));
      return rounds.length > 0 ? [[framework, variant, ...cells]] : [];
    }),
  );
  return table(["framework", "variant", ...columns.map(([title]) => title)], rows);
}

/** Compares within each round, so that a drift in the machine's speed cancels out. */
function compare(
  rounds: Round[],
  { ours, peer }: Comparison,
  by: (ours: Trial, peer: Trial, round: Round) => number,
): number[] {
  return rounds.flatMap((round) => (round[ours] && round[peer] ? [by(round[ours], round[peer], round)] : []));
}

function atMost(measure: string, values: number[], digits: number, limit?: number): string[] {
  const known = limit !== undefined && Number.isFinite(median(values));
  return [
    measure,
    spread(values, digits),
    known ? `at most ${limit}: ${median(values) <= limit ? "met" : "missed"}` : "",
  ];
}

function loadRows(rounds: Round[], comparison: Comparison, judged: boolean): string[][] {
  const ratioRow = (measure: string, figure: Figure): string[] => {
    const ratios = compare(rounds, comparison, (ours, peer) => figure(ours) / figure(peer));
    const targets = (judged && comparison.throughput) || [];
    const verdicts = targets.map((target) => `${target}x: ${median(ratios) >= target ? "met" : "missed"}`);
    return [measure, spread(ratios, 2), verdicts.join(", ")];
  };
  const rows = [ratioRow("req/s, ratio", rate), ratioRow("req/s with drain, ratio", drainedRate)];
  if (comparison.peer === "bare") {
    return [...rows, atMost("added CPU µs/req", compare(rounds, comparison, added(cpuPerRequest)), 1)];
  }
  if (comparison.addedLoopCpu === undefined) return rows;
  const overBare = added(loopCpuPerRequest);
  const shares = compare(rounds, comparison, (ours, peer, { bare }) =>
    bare ? overBare(ours, bare) / overBare(peer, bare) : NaN,
  );
  return [
    ...rows,
    atMost("added event-loop CPU, ratio", shares, 2, judged ? comparison.addedLoopCpu : undefined),
  ];
}

function added(figure: Figure): (ours: Trial, peer: Trial) => number {
  return (ours, peer) => figure(ours) - figure(peer);
}

function comparisonRows(
  rounds: Round[],
  comparison: Comparison,
  { suite }: Options,
  judged: boolean,
): string[][] {
  const extra = (figure: Figure): number[] => compare(rounds, comparison, added(figure));
  if (suite === "idle") {
    return [
      atMost("added start-up ms", extra(startupMs), 0, IDLE_TARGET.extraStartupMs),
      atMost("added idle CPU, % of a core", extra(cpuPercent), 3, IDLE_TARGET.extraCpuPercent),
    ];
  }
  if (suite === "soak") {
    const growth = compare(
      rounds,
      comparison,
      (ours) => quarterMegabytes(4)(ours) / quarterMegabytes(2)(ours),
    );
    return [
      atMost("added peak MB", extra(peakMegabytes), 0, SOAK_TARGET.extraMegabytes),
      atMost("own memory, quarter 4 over quarter 2", growth, 2, SOAK_TARGET.growth),
    ];
  }
  return loadRows(rounds, comparison, judged);
}

function comparisonsTable(trials: Trial[], options: Options): string {
  const { scenario, connections } = trials[0] as Trial;
  const rows = options.frameworks.flatMap((framework) => {
    const rounds = Array.from({ length: options.rounds }, (_, n): Round => {
      const round = trials.filter((trial) => trial.framework === framework && trial.round === n + 1);
      return Object.fromEntries(round.map((trial) => [trial.variant, trial]));
    });
    return scenario.comparisons
      .filter(({ ours, peer }) => rounds.some((round) => round[ours] && round[peer]))
      .flatMap((comparison) =>
        comparisonRows(rounds, comparison, options, connections === TARGET_CONNECTIONS).map((cells) => [
          framework,
          comparison.peer,
          ...cells,
        ]),
      );
  });
  return table(["framework", "Sealtrail against", "measure", "result", "target"], rows);
}

/** One section for each scenario and number of connections. */
export function sections(trials: Trial[], options: Options): string[] {
  const titleOf = ({ scenario, connections }: Trial): string =>
    `## ${scenario.name}, connections: ${connections}`;
  return [...new Set(trials.map(titleOf))].flatMap((title) => {
    const section = trials.filter((trial) => titleOf(trial) === title);
    const figures = (columns: Column[]): string => figuresTable(section, options.frameworks, columns);
    return [
      title,
      figures(options.suite === "idle" ? IDLE_COLUMNS : LOAD_COLUMNS),
      options.suite === "soak" ? figures(SOAK_COLUMNS) : "",
      comparisonsTable(section, options),
      section.some(({ busy }) => busy > GENERATOR_LIMIT)
        ? `Where the generator was over ${format(GENERATOR_LIMIT * 100, 0)}% busy it may have limited the rate: compare CPU per request.`
        : "",
    ].filter(Boolean);
  });
}

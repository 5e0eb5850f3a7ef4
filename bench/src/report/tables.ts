import type { Options } from "../options.ts";
import { type Comparison, IDLE_TARGET, SOAK_TARGET, TARGET_CONNECTIONS, variantsOf } from "../suites.ts";
import type { Trial } from "../trial.ts";
import { type Framework, VARIANTS, type VariantName } from "../variants.ts";
import {
  cpuPerRequest,
  describe,
  drainedRate,
  type Figure,
  format,
  loopCpuPerRequest,
  median,
  peakMegabytes,
  rate,
  spread,
  type Target,
  table,
  verdict,
} from "./figures.ts";

/** The trials of one framework in one round. */
type Round = Partial<Record<VariantName, Trial>>;
type Column = [title: string, figure: Figure, digits: number];

const GENERATOR_LIMIT = 0.9;

const bytesPerRequest: Figure = (trial) => trial.bytesPerRequest;
const LOAD_COLUMNS: Column[] = [
  ["req/s", rate, 0],
  ["req/s with drain", drainedRate, 0],
  ["p99 ms", (trial) => trial.p99Ms, 1],
  ["CPU µs/req", cpuPerRequest, 1],
  ["event-loop µs/req", loopCpuPerRequest, 1],
  ["peak MB", peakMegabytes, 0],
  ["bytes/req", bytesPerRequest, 0],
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

function row(measure: string, values: number[], digits: number, target?: Target): string[] {
  const judged = target && Number.isFinite(median(values));
  return [measure, spread(values, digits), judged ? `${describe(target)}: ${verdict(values, target)}` : ""];
}

function atMost(measure: string, values: number[], digits: number, limit?: number): string[] {
  return row(measure, values, digits, limit === undefined ? undefined : { atMost: limit });
}

function loadRows(rounds: Round[], comparison: Comparison, connections: number): string[][] {
  const { peer, throughput, addedLoopCpu, addedCpu, addedMegabytes, bytes } = comparison;
  const ratios = (figure: Figure): number[] =>
    compare(rounds, comparison, (ours, theirs) => figure(ours) / figure(theirs));
  const extra = (figure: Figure): number[] => compare(rounds, comparison, added(figure));
  const shares = (figure: Figure): number[] =>
    compare(rounds, comparison, (ours, theirs, { bare }) =>
      bare ? added(figure)(ours, bare) / added(figure)(theirs, bare) : NaN,
    );
  const limited = (measure: string, values: number[], digits: number, limit?: number): string[][] =>
    limit ? [atMost(measure, values, digits, connections === TARGET_CONNECTIONS ? limit : undefined)] : [];
  const atLeast = throughput?.[connections];
  const isLogger = peer !== "bare" && VARIANTS[peer].recorder !== "sealtrail";
  return [
    row("req/s with drain, ratio", ratios(drainedRate), 2, atLeast ? { atLeast } : undefined),
    ...(isLogger ? [] : [row("added CPU µs/req", extra(cpuPerRequest), 1)]),
    ...limited("added event-loop CPU, ratio", shares(loopCpuPerRequest), 2, addedLoopCpu),
    ...limited("added CPU on all threads, ratio", shares(cpuPerRequest), 2, addedCpu),
    ...limited("added peak MB", extra(peakMegabytes), 0, addedMegabytes),
    ...limited("bytes/req, ratio", ratios(bytesPerRequest), 2, bytes),
  ];
}

function added(figure: Figure): (ours: Trial, peer: Trial) => number {
  return (ours, peer) => figure(ours) - figure(peer);
}

function comparisonRows(
  rounds: Round[],
  comparison: Comparison,
  { suite }: Options,
  connections: number,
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
  return loadRows(rounds, comparison, connections);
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
        comparisonRows(rounds, comparison, options, connections).map((cells) => [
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

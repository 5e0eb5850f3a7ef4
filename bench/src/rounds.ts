import { buildTraffic, type Exchange } from "./load/traffic.ts";
import type { Options } from "./options.ts";
import { format, rate } from "./report/figures.ts";
import { Stores } from "./stores/stores.ts";
import { frameworksOf, type Scenario, TARGET_CONNECTIONS, variantsOf } from "./suites.ts";
import { type Case, nameOf, RunningTrial, type Trial } from "./trial.ts";
import { VARIANTS } from "./variants.ts";

/** The variants that are compared with each other, in reverse order in every other round. */
function* groupsOf(scenario: Scenario, options: Options): Generator<Case[]> {
  const variants = variantsOf(scenario).filter((variant) => options.variants.includes(variant));
  const frameworks = frameworksOf(scenario).filter((framework) => options.frameworks.includes(framework));
  for (let round = 1; round <= options.rounds; round++) {
    for (const connections of options.connections ?? scenario.connections ?? [TARGET_CONNECTIONS]) {
      for (const framework of frameworks) {
        const inOrder = round % 2 ? variants : variants.toReversed();
        yield inOrder.map((variant) => ({ scenario, connections, framework, variant, round }));
      }
    }
  }
}

/** A shared machine's speed drifts within seconds. Taking short turns, the variants all meet the same drift. */
async function runGroup(
  cases: Case[],
  traffic: Exchange[],
  stores: Stores,
  options: Options,
): Promise<Trial[]> {
  const running: RunningTrial[] = [];
  try {
    for (const item of cases) {
      const trial = new RunningTrial(item, await stores.lease(VARIANTS[item.variant]), options);
      running.push(trial);
      await trial.warmUp(traffic, options.warmup);
    }
    const turns = Math.ceil(options.seconds / options.turn);
    for (let turn = 0; turn < turns; turn++) {
      for (const trial of running) await trial.takeTurn(options.seconds / turns);
    }
    const trials: Trial[] = [];
    for (const trial of running) trials.push(await trial.finish());
    return trials;
  } finally {
    for (const trial of running) await trial.dispose();
  }
}

export async function runRounds(
  root: string,
  options: Options,
): Promise<{ trials: Trial[]; problems: string[] }> {
  const stores = new Stores(root, options);
  const trials: Trial[] = [];
  const problems: string[] = [];
  const report = (cases: Case[], problem: string): void => {
    problems.push(`${cases.map(nameOf).join(", ")}: ${problem}`);
    console.error(problems.at(-1));
  };
  for (const scenario of options.scenarios) {
    const traffic = buildTraffic(scenario.shape, options.principals);
    for (const cases of groupsOf(scenario, options)) {
      try {
        for (const trial of await runGroup(cases, traffic, stores, options)) {
          console.error(`${nameOf(trial)}: ${format(rate(trial), 0)} req/s`);
          trials.push(trial);
          for (const problem of trial.problems) report([trial], problem);
        }
      } catch (error) {
        report(cases, String(error));
      }
    }
  }
  await stores.close();
  return { trials, problems };
}

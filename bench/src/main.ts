import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildTraffic } from "./load/traffic.ts";
import { type Options, readOptions, type StoreOptions } from "./options.ts";
import { describeEnvironment } from "./report/environment.ts";
import { format, rate } from "./report/figures.ts";
import { sections } from "./report/tables.ts";
import { runStoreSuite, storeSections } from "./store-suite/suite.ts";
import { startCluster } from "./stores/cluster.ts";
import { POSTGRES_URL } from "./stores/place.ts";
import { Stores } from "./stores/stores.ts";
import { type Scenario, TARGET_CONNECTIONS, variantsOf } from "./suites.ts";
import { type Case, nameOf, runTrial, type Trial } from "./trial.ts";
import { VARIANTS } from "./variants.ts";

const repository = join(import.meta.dirname, "../..");
const modules = join(repository, "bench/node_modules");

/** A copy, as an install makes. Through a link, Sealtrail would load a second copy of each framework. */
function installSealtrail(): void {
  if (!existsSync(join(repository, "dist/index.js")))
    throw new Error("Sealtrail is not built. Run: npm run build");
  const target = join(modules, "sealtrail");
  rmSync(target, { recursive: true, force: true });
  for (const entry of ["package.json", "dist"]) {
    cpSync(join(repository, entry), join(target, entry), { recursive: true });
  }
}

/** Variants that are compared run next to each other, and in reverse order in every other round. */
function* casesOf(scenario: Scenario, options: Options): Generator<Case> {
  const variants = variantsOf(scenario).filter((variant) => options.variants.includes(variant));
  for (let round = 1; round <= options.rounds; round++) {
    for (const connections of options.connections ?? scenario.connections ?? [TARGET_CONNECTIONS]) {
      for (const framework of options.frameworks) {
        for (const variant of round % 2 ? variants : variants.toReversed()) {
          yield { scenario, connections, framework, variant, round };
        }
      }
    }
  }
}

async function runSuite(root: string, options: Options): Promise<{ trials: Trial[]; problems: string[] }> {
  const stores = new Stores(root, options);
  const trials: Trial[] = [];
  const problems: string[] = [];
  for (const scenario of options.scenarios) {
    const traffic = buildTraffic(scenario.shape, options.principals);
    for (const item of casesOf(scenario, options)) {
      const report = (problem: string): void => {
        problems.push(`${nameOf(item)}: ${problem}`);
        console.error(problems.at(-1));
      };
      try {
        const trial = await runTrial(item, traffic, stores, options);
        console.error(`${nameOf(item)}: ${format(rate(trial), 0)} req/s`);
        trials.push(trial);
        trial.problems.forEach(report);
      } catch (error) {
        report(String(error));
      }
    }
  }
  await stores.close();
  return { trials, problems };
}

interface Outcome {
  tables: string[];
  /** For `--json`. */
  raw: object;
  problems: string[];
}

async function usePostgres(dir: string): Promise<void> {
  process.env[POSTGRES_URL] ||= await startCluster(dir);
}

async function measureServers(root: string, options: Options): Promise<Outcome> {
  const variants = options.variants.map((name) => VARIANTS[name]);
  if (variants.some(({ recorder }) => recorder === "sealtrail")) installSealtrail();
  if (variants.some(({ store }) => store === "postgres")) await usePostgres(options.dir);
  const { trials, problems } = await runSuite(root, options);
  const rows = trials.map((trial) => ({ ...trial, scenario: trial.scenario.name }));
  return { tables: sections(trials, options), raw: { trials: rows }, problems };
}

async function measureStore(root: string, options: StoreOptions): Promise<Outcome> {
  installSealtrail();
  if (options.store === "postgres") await usePostgres(options.dir);
  const { figures, problems } = await runStoreSuite(root, options);
  return { tables: storeSections(figures, options), raw: { figures }, problems };
}

async function main(): Promise<void> {
  const options = readOptions();
  const environment = describeEnvironment(options, modules);
  const root = mkdtempSync(join(options.dir, "sealtrail-bench-"));
  process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const { tables, raw, problems } = await (options.suite === "store"
    ? measureStore(root, options)
    : measureServers(root, options));
  const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");
  const report = [
    `# Benchmark: ${options.suite}`,
    list(Object.entries(environment).map((entry) => entry.join(": "))),
    ...tables,
    "## Checks",
    problems.length > 0 ? list(problems) : "Every response was as expected, and every record arrived.",
  ];
  console.log(report.join("\n\n"));
  if (problems.length > 0) process.exitCode = 1;
  if (options.json)
    writeFileSync(options.json, `${JSON.stringify({ environment, ...raw, problems }, null, 2)}\n`);
}

// Ending through `exit` removes the stores and stops the cluster.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install } from "./builds.ts";
import { type Options, type ReplicaOptions, readOptions, type StoreOptions } from "./options.ts";
import { replicaSections, runReplicas } from "./replicas/suite.ts";
import { describeEnvironment } from "./report/environment.ts";
import { sections } from "./report/tables.ts";
import { runRounds } from "./rounds.ts";
import { runStoreSuite, storeSections } from "./store-suite/suite.ts";
import { startCluster } from "./stores/cluster.ts";
import { POSTGRES_URL } from "./stores/place.ts";
import { VARIANTS } from "./variants.ts";

const repository = join(import.meta.dirname, "../..");
const modules = join(repository, "bench/node_modules");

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
  if (variants.some(({ store }) => store === "postgres")) await usePostgres(options.dir);
  const { trials, problems } = await runRounds(root, options);
  const rows = trials.map((trial) => ({ ...trial, scenario: trial.scenario.name }));
  return { tables: sections(trials, options), raw: { trials: rows }, problems };
}

async function measureStore(root: string, options: StoreOptions): Promise<Outcome> {
  if (options.store === "postgres") await usePostgres(options.dir);
  const { figures, problems } = await runStoreSuite(root, options);
  return { tables: storeSections(figures, options), raw: { figures }, problems };
}

async function measureReplicas(root: string, options: ReplicaOptions): Promise<Outcome> {
  await usePostgres(options.dir);
  const { spells, problems } = await runReplicas(root, options);
  return { tables: replicaSections(spells), raw: { spells }, problems };
}

function measure(root: string, options: Options | StoreOptions | ReplicaOptions): Promise<Outcome> {
  install({}, repository, modules);
  if (options.baseline) install({ baseline: true }, options.baseline, modules);
  // The journals of a prefill, which runs in this process.
  process.env.SEALTRAIL_DIR = root;
  if (options.suite === "store") return measureStore(root, options);
  return options.suite === "replicas" ? measureReplicas(root, options) : measureServers(root, options);
}

async function main(): Promise<void> {
  const options = readOptions();
  const environment = describeEnvironment(options, modules);
  const root = mkdtempSync(join(options.dir, "sealtrail-bench-"));
  process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const { tables, raw, problems } = await measure(root, options);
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

import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { type StoreScenario, storeScenarios } from "./store-suite/suite.ts";
import { frameworksOf, type Scenario, SUITES, type SuiteName, variantsOf } from "./suites.ts";
import { type Framework, VARIANTS, type VariantName } from "./variants.ts";

export interface CommonOptions {
  rounds: number;
  node: string;
  dir: string;
  json?: string;
  /** The folder of another build of Sealtrail. */
  baseline?: string;
}

export interface StoreOptions extends CommonOptions {
  suite: "store";
  scenarios: StoreScenario[];
  store: "sqlite" | "postgres";
  sizes: number[];
  /** Where filled stores are kept for later runs. */
  keep?: string;
}

export interface ReplicaOptions extends CommonOptions {
  suite: "replicas";
  replicas: number[];
  /** In milliseconds, each way. */
  delays: number[];
  seconds: number;
  warmup: number;
}

export interface Options extends CommonOptions {
  suite: SuiteName;
  scenarios: Scenario[];
  frameworks: Framework[];
  variants: VariantName[];
  connections?: number[];
  seconds: number;
  /** The longest that one variant is measured before the next has its turn. */
  turn: number;
  warmup: number;
  prefill: number;
  principals: number;
  processes: number;
  cpuProf?: string;
}

function choose<T extends string>(flag: string, list: string | undefined, known: readonly T[]): T[] {
  const chosen = list?.split(",") ?? known;
  const unknown = chosen.find((name) => !known.includes(name as T));
  if (unknown !== undefined) throw new Error(`--${flag} takes ${known.join(", ")}; got "${unknown}".`);
  return known.filter((name) => chosen.includes(name));
}

function amount(flag: string, text: string): number {
  const value = Number(text);
  if (!(value > 0 && value < Infinity)) throw new Error(`--${flag} takes a number above 0; got "${text}".`);
  return value;
}

function count(flag: string, text: string): number {
  const value = amount(flag, text);
  if (!Number.isInteger(value)) throw new Error(`--${flag} takes a whole number; got "${text}".`);
  return value;
}

function counts(flag: string, list: string): number[] {
  return list.split(",").map((text) => count(flag, text));
}

/** npm runs scripts in the package's folder; a path means what it meant where the command was typed. */
function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

export function readOptions(): Options | StoreOptions | ReplicaOptions {
  const { values } = parseArgs({
    options: {
      suite: { type: "string", default: "observe" },
      scenarios: { type: "string" },
      frameworks: { type: "string" },
      variants: { type: "string" },
      connections: { type: "string" },
      rounds: { type: "string" },
      seconds: { type: "string", default: "5" },
      turn: { type: "string", default: "1" },
      minutes: { type: "string", default: "10" },
      warmup: { type: "string", default: "5" },
      prefill: { type: "string" },
      principals: { type: "string", default: "1000" },
      processes: { type: "string", default: "1" },
      sizes: { type: "string", default: "100000,1000000" },
      keep: { type: "string" },
      baseline: { type: "string" },
      replicas: { type: "string", default: "1,8,16" },
      delays: { type: "string", default: "1,5,20" },
      postgres: { type: "boolean" },
      node: { type: "string", default: process.execPath },
      dir: { type: "string", default: tmpdir() },
      json: { type: "string" },
      "cpu-prof": { type: "string" },
    },
  });
  const [suite, another] = choose("suite", values.suite, [
    ...(Object.keys(SUITES) as SuiteName[]),
    "store",
    "replicas",
  ]);
  if (!suite || another) throw new Error("--suite takes one suite.");
  const soak = suite === "soak";
  const common = {
    rounds: count("rounds", values.rounds ?? (soak || suite === "replicas" ? "1" : "3")),
    node: typedPath(values.node),
    dir: typedPath(values.dir),
    json: values.json && typedPath(values.json),
    baseline: values.baseline && typedPath(values.baseline),
  };
  if (suite === "replicas") {
    return {
      ...common,
      suite,
      replicas: counts("replicas", values.replicas),
      delays: counts("delays", values.delays),
      seconds: amount("seconds", values.seconds),
      warmup: amount("warmup", values.warmup),
    };
  }
  if (suite === "store") {
    const store = values.postgres ? "postgres" : "sqlite";
    return {
      ...common,
      suite,
      scenarios: choose("scenarios", values.scenarios, storeScenarios(store, common.baseline !== undefined)),
      store,
      sizes: counts("sizes", values.sizes),
      keep: values.keep && typedPath(values.keep),
    };
  }
  const all: Scenario[] = SUITES[suite];
  const known = all.map(({ name }) => name);
  const names = choose("scenarios", values.scenarios, known);
  const scenarios = all.filter(({ name }) => names.includes(name));
  const variants = [...new Set(scenarios.flatMap(variantsOf))].filter(
    (name) => common.baseline || !VARIANTS[name].baseline,
  );
  return {
    ...common,
    suite,
    scenarios,
    frameworks: choose("frameworks", values.frameworks, [...new Set(scenarios.flatMap(frameworksOf))]),
    variants: choose("variants", values.variants, variants),
    connections: values.connections ? counts("connections", values.connections) : undefined,
    seconds: soak ? amount("minutes", values.minutes) * 60 : amount("seconds", values.seconds),
    turn: soak || suite === "idle" ? Number.MAX_VALUE : amount("turn", values.turn),
    warmup: amount("warmup", values.warmup),
    prefill: values.prefill === undefined ? 0 : count("prefill", values.prefill),
    principals: count("principals", values.principals),
    processes: count("processes", values.processes),
    cpuProf: values["cpu-prof"] && typedPath(values["cpu-prof"]),
  };
}

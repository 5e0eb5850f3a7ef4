import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { STORE_SCENARIOS, type StoreScenario } from "./store-suite/suite.ts";
import { type Scenario, SUITES, type SuiteName, variantsOf } from "./suites.ts";
import { FRAMEWORKS, type Framework, type VariantName } from "./variants.ts";

export interface CommonOptions {
  rounds: number;
  node: string;
  dir: string;
  json?: string;
}

export interface StoreOptions extends CommonOptions {
  suite: "store";
  scenarios: StoreScenario[];
  store: "sqlite" | "postgres";
  sizes: number[];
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

/** npm runs scripts in the package's folder; a path means what it meant where the command was typed. */
function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

export function readOptions(): Options | StoreOptions {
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
      postgres: { type: "boolean" },
      node: { type: "string", default: process.execPath },
      dir: { type: "string", default: tmpdir() },
      json: { type: "string" },
      "cpu-prof": { type: "string" },
    },
  });
  const [suite, another] = choose("suite", values.suite, [...(Object.keys(SUITES) as SuiteName[]), "store"]);
  if (!suite || another) throw new Error("--suite takes one suite.");
  const soak = suite === "soak";
  const common = {
    rounds: count("rounds", values.rounds ?? (soak ? "1" : "3")),
    node: typedPath(values.node),
    dir: typedPath(values.dir),
    json: values.json && typedPath(values.json),
  };
  if (suite === "store") {
    return {
      ...common,
      suite,
      scenarios: choose("scenarios", values.scenarios, Object.keys(STORE_SCENARIOS) as StoreScenario[]),
      store: values.postgres ? "postgres" : "sqlite",
      sizes: values.sizes.split(",").map((text) => count("sizes", text)),
    };
  }
  const all: Scenario[] = SUITES[suite];
  const known = all.map(({ name }) => name);
  const names = choose("scenarios", values.scenarios, known);
  const scenarios = all.filter(({ name }) => names.includes(name));
  return {
    ...common,
    suite,
    scenarios,
    frameworks: choose("frameworks", values.frameworks, FRAMEWORKS),
    variants: choose("variants", values.variants, [...new Set(scenarios.flatMap(variantsOf))]),
    connections: values.connections?.split(",").map((text) => count("connections", text)),
    seconds: soak ? amount("minutes", values.minutes) * 60 : amount("seconds", values.seconds),
    turn: soak || suite === "idle" ? Number.MAX_VALUE : amount("turn", values.turn),
    warmup: amount("warmup", values.warmup),
    prefill: values.prefill === undefined ? 0 : count("prefill", values.prefill),
    principals: count("principals", values.principals),
    processes: count("processes", values.processes),
    cpuProf: values["cpu-prof"] && typedPath(values["cpu-prof"]),
  };
}

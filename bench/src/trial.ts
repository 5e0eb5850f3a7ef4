import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LoadGenerator, type LoadResult } from "./load/generator.ts";
import type { Exchange } from "./load/traffic.ts";
import type { Options } from "./options.ts";
import type { Command, Usage } from "./server/protocol.ts";
import { ServerProcess } from "./server-process.ts";
import { COUNTED_KINDS, type Counts, countRecords } from "./stores/count.ts";
import type { Stores } from "./stores/stores.ts";
import type { Scenario, Shape } from "./suites.ts";
import { type Framework, VARIANTS, type Variant, type VariantName } from "./variants.ts";

export interface Case {
  scenario: Scenario;
  connections: number;
  framework: Framework;
  variant: VariantName;
  round: number;
}

export interface Measurement extends LoadResult {
  /** From the last response until the backlog is written. */
  drainSeconds: number;
  cpuMicros: number;
  /** NaN where a thread's CPU time is not reported. */
  loopCpuMicros: number;
  /** Resident memory of all servers together, sampled through the load and the drain. */
  rssMegabytes: number[];
}

export interface Trial extends Case, Measurement {
  startupMs: number;
  problems: string[];
}

const SAMPLE_EVERY_MS = 250;

/** Asks every server, and adds up the answers. */
async function askAll(servers: ServerProcess[], command: Command): Promise<Required<Usage>> {
  const answers = await Promise.all(servers.map((server) => server.ask(command)));
  const sum = (key: keyof Usage): number => answers.reduce((total, usage) => total + (usage[key] ?? NaN), 0);
  return {
    cpuMicros: sum("cpuMicros"),
    loopCpuMicros: sum("loopCpuMicros"),
    rssBytes: sum("rssBytes"),
    dropped: sum("dropped"),
  };
}

async function measure(
  servers: ServerProcess[],
  finish: Command,
  work: () => Promise<LoadResult>,
): Promise<Measurement> {
  const start = await askAll(servers, "usage");
  const load = await work();
  const loadEnd = performance.now();
  const end = await askAll(servers, finish);
  return {
    ...load,
    drainSeconds: (performance.now() - loadEnd) / 1000,
    cpuMicros: end.cpuMicros - start.cpuMicros,
    loopCpuMicros: end.loopCpuMicros - start.loopCpuMicros,
    rssMegabytes: [end.rssBytes / 1e6],
  };
}

async function underLoad(
  servers: ServerProcess[],
  load: LoadGenerator,
  options: Options,
): Promise<Measurement> {
  await load.run(options.warmup);
  await askAll(servers, "flush");
  const samples: number[] = [];
  const sample = ({ rssBytes }: Usage): number => samples.push(rssBytes / 1e6);
  // A server that dies fails the measurement itself, so a lost sample needs no report.
  const sampler = setInterval(() => askAll(servers, "usage").then(sample, () => {}), SAMPLE_EVERY_MS);
  try {
    const measurement = await measure(servers, "flush", () => load.run(options.seconds));
    return { ...measurement, rssMegabytes: [...samples, ...measurement.rssMegabytes] };
  } finally {
    clearInterval(sampler);
  }
}

async function atRest(servers: ServerProcess[], { warmup, seconds }: Options): Promise<Measurement> {
  await askAll(servers, "flush");
  await sleep(warmup * 1000);
  return measure(servers, "usage", () => sleep(seconds * 1000, { requests: 0, seconds, p99Ms: 0, busy: 0 }));
}

function expectedRecords({ recorder, gated }: Variant, shape: Shape, requests: number): Counts {
  if (recorder === "none" || shape.excluded || shape.unsampled) return {};
  if (recorder !== "sealtrail") return { request: requests };
  return { request: requests, event: requests * (shape.logCalls ?? 0), execution: gated ? requests * 2 : 0 };
}

function miscounts(expected: Counts, before: Counts, after: Counts): string[] {
  return COUNTED_KINDS.flatMap((kind) => {
    const stored = (after[kind] ?? 0) - (before[kind] ?? 0);
    const due = expected[kind] ?? 0;
    return stored === due ? [] : [`${stored} ${kind} records were stored, of ${due}`];
  });
}

export function nameOf({ scenario, framework, variant, connections, round }: Case): string {
  return `${scenario.name}-${framework}-${variant}-c${connections}-r${round}`;
}

/** Runs one case on new processes and a store of its own, and checks what they answered and stored. */
export async function runTrial(
  item: Case,
  traffic: Exchange[],
  stores: Stores,
  options: Options,
): Promise<Trial> {
  const variant = VARIANTS[item.variant];
  const { shape } = item.scenario;
  const { place, before, release } = await stores.lease(variant);
  const flags = options.cpuProf
    ? ["--cpu-prof", `--cpu-prof-dir=${join(options.cpuProf, nameOf(item))}`]
    : [];
  const spawnedAt = performance.now();
  const servers = Array.from(
    { length: options.processes },
    () => new ServerProcess(options.node, flags, { framework: item.framework, variant, shape, place }),
  );
  let load: LoadGenerator | undefined;
  try {
    const ports = await Promise.all(servers.map((server) => server.port()));
    const startupMs = performance.now() - spawnedAt;
    const expectGate = variant.recorder === "sealtrail" && variant.gated === true;
    load = new LoadGenerator(ports, item.connections, traffic, expectGate);
    // A saturated server is slow to accept, so every connection is answered once before the load starts.
    await load.run(0);
    const measurement = await (options.suite === "idle"
      ? atRest(servers, options)
      : underLoad(servers, load, options));
    const { dropped } = await askAll(servers, "close");
    await Promise.all(servers.map((server) => server.exit()));

    const expected = expectedRecords(variant, shape, load.answered);
    const problems = miscounts(expected, before, await countRecords(place, variant));
    if (dropped !== 0) problems.push(`${dropped} records were dropped`);
    if (load.wrong) problems.push(`${load.wrong} responses were wrong; the first: ${load.firstWrong}`);
    return { ...item, ...measurement, startupMs, problems };
  } finally {
    load?.close();
    for (const server of servers) server.kill();
    await release();
  }
}

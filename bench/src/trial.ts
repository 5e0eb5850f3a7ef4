import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LoadGenerator, LoadTally } from "./load/generator.ts";
import type { Exchange } from "./load/traffic.ts";
import type { Options } from "./options.ts";
import type { Command, Usage } from "./server/protocol.ts";
import { ServerProcess } from "./server-process.ts";
import { COUNTED_KINDS, type Counts, countBytes, countRecords } from "./stores/count.ts";
import type { Lease } from "./stores/stores.ts";
import type { Scenario, Shape } from "./suites.ts";
import { type Framework, VARIANTS, type Variant, type VariantName } from "./variants.ts";

export interface Case {
  scenario: Scenario;
  connections: number;
  framework: Framework;
  variant: VariantName;
  round: number;
}

export interface Trial extends Case {
  requests: number;
  seconds: number;
  p99Ms: number;
  /** The share of the time that the generator's event loop was busy. Near 1, it limits the result. */
  busy: number;
  /** From the last response until the backlog is written. */
  drainSeconds: number;
  cpuMicros: number;
  /** NaN where a thread's CPU time is not reported. */
  loopCpuMicros: number;
  /** Resident memory of all servers together, sampled through the load and the drain. */
  rssMegabytes: number[];
  startupMs: number;
  /** What the database grew by for each request, indexes included. */
  bytesPerRequest: number;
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

function expectedRecords({ recorder, gated, httpOnly }: Variant, shape: Shape, requests: number): Counts {
  if (recorder === "none" || shape.excluded || shape.unsampled) return {};
  if (recorder !== "sealtrail") return { request: requests };
  const events = shape.protocol && !httpOnly ? 1 : (shape.logCalls ?? 0);
  return { request: requests, event: requests * events, execution: gated ? requests * 2 : 0 };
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

/** One case on new processes and a store of its own, measured in as many turns as it is given. */
export class RunningTrial {
  readonly #item: Case;
  readonly #variant: Variant;
  readonly #lease: Lease;
  readonly #isAtRest: boolean;
  readonly #servers: ServerProcess[];
  readonly #spawnedAt: number = performance.now();
  readonly #tally: LoadTally = new LoadTally();
  readonly #totals = { drainSeconds: 0, cpuMicros: 0, loopCpuMicros: 0, startupMs: 0 };
  readonly #rssMegabytes: number[] = [];
  #load: LoadGenerator | undefined;

  constructor(item: Case, lease: Lease, options: Options) {
    this.#item = item;
    this.#variant = VARIANTS[item.variant];
    this.#lease = lease;
    this.#isAtRest = options.suite === "idle";
    const { cpuProf, node, processes } = options;
    const flags = cpuProf ? ["--cpu-prof", `--cpu-prof-dir=${join(cpuProf, nameOf(item))}`] : [];
    const { framework, scenario } = item;
    const config = { framework, variant: this.#variant, shape: scenario.shape, place: lease.place };
    this.#servers = Array.from(
      { length: scenario.processes ?? processes },
      () => new ServerProcess(node, flags, config),
    );
  }

  async warmUp(traffic: Exchange[], seconds: number): Promise<void> {
    const ports = await Promise.all(this.#servers.map((server) => server.port()));
    this.#totals.startupMs = performance.now() - this.#spawnedAt;
    const expectGate = this.#variant.recorder === "sealtrail" && this.#variant.gated === true;
    this.#load = new LoadGenerator(ports, this.#item.connections, traffic, expectGate);
    // A saturated server is slow to accept, so every connection is answered once before the load starts.
    await this.#load.run(0);
    await this.#work(seconds, new LoadTally());
    await askAll(this.#servers, "flush");
  }

  /** Ends with the backlog written, so that the writing does not slow another trial's turn. */
  async takeTurn(seconds: number): Promise<void> {
    const servers = this.#servers;
    const sample = ({ rssBytes }: Usage): number => this.#rssMegabytes.push(rssBytes / 1e6);
    // A server that dies fails the measurement itself, so a lost sample needs no report.
    const sampler = this.#isAtRest
      ? undefined
      : setInterval(() => askAll(servers, "usage").then(sample, () => {}), SAMPLE_EVERY_MS);
    try {
      const start = await askAll(servers, "usage");
      await this.#work(seconds, this.#tally);
      const loadEnd = performance.now();
      const end = await askAll(servers, this.#isAtRest ? "usage" : "flush");
      this.#totals.drainSeconds += (performance.now() - loadEnd) / 1000;
      this.#totals.cpuMicros += end.cpuMicros - start.cpuMicros;
      this.#totals.loopCpuMicros += end.loopCpuMicros - start.loopCpuMicros;
      sample(end);
    } finally {
      clearInterval(sampler);
    }
  }

  /** Stops the servers, and checks what they answered and stored. */
  async finish(): Promise<Trial> {
    const { answered, wrong, firstWrong } = this.#load as LoadGenerator;
    const { dropped } = await askAll(this.#servers, "close");
    await Promise.all(this.#servers.map((server) => server.exit()));

    const expected = expectedRecords(this.#variant, this.#item.scenario.shape, answered);
    const stored = await countRecords(this.#lease.place, this.#variant);
    const problems = miscounts(expected, this.#lease.before, stored);
    if (dropped !== 0) problems.push(`${dropped} records were dropped`);
    if (wrong) problems.push(`${wrong} responses were wrong; the first: ${firstWrong}`);
    const bytes = (await countBytes(this.#lease.place, this.#variant)) - this.#lease.bytesBefore;
    const { microseconds, seconds, busySeconds } = this.#tally;
    return {
      ...this.#item,
      ...this.#totals,
      requests: microseconds.count,
      seconds,
      p99Ms: microseconds.percentile(99) / 1000,
      busy: busySeconds / seconds,
      rssMegabytes: this.#rssMegabytes,
      bytesPerRequest: bytes / answered,
      problems,
    };
  }

  async dispose(): Promise<void> {
    this.#load?.close();
    for (const server of this.#servers) server.kill();
    await this.#lease.release();
  }

  async #work(seconds: number, tally: LoadTally): Promise<void> {
    if (!this.#isAtRest) return this.#load?.run(seconds, tally);
    await sleep(seconds * 1000);
    tally.seconds += seconds;
  }
}

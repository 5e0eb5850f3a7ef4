import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { POSTGRES_URL, sqliteFile } from "../stores/place.ts";
import type { Task } from "./probe.ts";
import { type Figure, type Site, TARGETS } from "./protocol.ts";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const TIMEOUT_MS = 30 * 60_000;

export interface Run {
  output: string;
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export function memoryOf(name: string, runs: Run[]): Figure {
  return { name, unit: "peak MB", values: runs.map(({ megabytes }) => megabytes), target: TARGETS.megabytes };
}

export function timeAndMemory(name: string, runs: Run[], target?: Figure["target"]): Figure[] {
  const values = runs.map(({ seconds }) => seconds * 1000);
  return [{ name, unit: "ms", values, target }, memoryOf(name, runs)];
}

/** For runs that each handled `records`. The start of the process counts. */
export function throughput(name: string, records: number, runs: Run[], target?: Figure["target"]): Figure[] {
  return [
    { name, unit: "records a second", values: runs.map(({ seconds }) => records / seconds), target },
    { name, unit: "CPU µs a record", values: runs.map(({ cpuSeconds }) => (cpuSeconds * 1e6) / records) },
    memoryOf(name, runs),
  ];
}

/** Runs the probe and the `sealtrail` command on one store, each time in a new process. */
export class Programs {
  readonly site: Site;
  readonly #node: string;

  constructor(node: string, site: Site) {
    this.#node = node;
    this.site = site;
  }

  probe(task: Task, rounds: number = 1): Promise<Run> {
    const args = [pathOf("store-suite/probe.js"), task, JSON.stringify(this.site), String(rounds)];
    return this.#finish(this.#start(args), task);
  }

  /** The task's own figures, and the memory of its process. */
  async figuresOf(task: Task, rounds: number): Promise<Figure[]> {
    const run = await this.probe(task, rounds);
    return [...JSON.parse(run.output), memoryOf("the whole process", [run])];
  }

  on(site: Site): Programs {
    return new Programs(this.#node, site);
  }

  startCommand(args: string[], env?: NodeJS.ProcessEnv): ChildProcess {
    const { store, place } = this.site;
    const schema = store === "postgres" ? ["--schema", place.schema] : [];
    return this.#start([pathOf("../node_modules/sealtrail/dist/cli.js"), ...args, ...schema], env);
  }

  command(args: string[], env?: NodeJS.ProcessEnv): Promise<Run> {
    return this.#finish(this.startCommand(args, env), `sealtrail ${args.join(" ")}`);
  }

  #start(args: string[], moreEnv?: NodeJS.ProcessEnv): ChildProcess {
    const { store, place } = this.site;
    const env = {
      ...process.env,
      SEALTRAIL_DB: store === "postgres" ? process.env[POSTGRES_URL] : sqliteFile(place),
      SEALTRAIL_DIR: place.dir,
      SEALTRAIL_SECRET_KEY: place.secretKey,
      ...moreEnv,
    };
    const child = spawn(
      this.#node,
      ["--import", new URL("store-suite/usage.js", import.meta.url).href, ...args],
      {
        env,
        cwd: place.dir,
        stdio: ["ignore", "pipe", "pipe", "pipe"],
        timeout: TIMEOUT_MS,
      },
    );
    const stop = (): boolean => child.kill("SIGKILL");
    process.prependListener("exit", stop);
    return child.on("exit", () => process.off("exit", stop));
  }

  async #finish(child: ChildProcess, name: string): Promise<Run> {
    const start = performance.now();
    const read = (fd: number): Promise<string> => text(child.stdio[fd] as Readable);
    const [output, errors, usage, [code]] = await Promise.all([
      read(1),
      read(2),
      read(3),
      once(child, "exit"),
    ]);
    const seconds = (performance.now() - start) / 1000;
    if (code !== 0) throw new Error(`${name} failed: ${errors || output}`);
    const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(usage);
    return { output, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
  }
}

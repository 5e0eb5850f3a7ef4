import { execFileSync } from "node:child_process";
import { readFileSync, statfsSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import type { Options, ReplicaOptions, StoreOptions } from "../options.ts";

const TMPFS = 0x01021994;
const PACKAGES = [
  "fastify",
  "hono",
  "@hono/node-server",
  "hono-node-server2",
  "express",
  "pino",
  "hono-pino",
  "pino-http",
  "evlog",
  "pg",
];

function describeLoad(options: Options, modules: string): Record<string, string> {
  const versionOf = (name: string): string =>
    `${name} ${JSON.parse(readFileSync(`${modules}/${name}/package.json`, "utf8")).version}`;
  const { rounds, seconds, turn, warmup, processes, principals, prefill } = options;
  return {
    Packages: PACKAGES.map(versionOf).join(", "),
    Rounds: `${rounds} of ${seconds} s in turns of ${Math.min(turn, seconds)} s, each after a warm-up of ${warmup} s`,
    Scale: `server processes: ${processes}, principals: ${principals}, prefilled records: ${prefill}`,
  };
}

/** What a reader needs to judge or repeat the run. */
export function describeEnvironment(
  options: Options | StoreOptions | ReplicaOptions,
  modules: string,
): Record<string, string> {
  return {
    Command: ["npm run bench --", ...process.argv.slice(2)].join(" "),
    Node: execFileSync(options.node, ["--version"], { encoding: "utf8" }).trim(),
    Hardware: `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform}-${process.arch}`,
    Rounds: String(options.rounds),
    ...(options.suite === "store" && { Store: options.store }),
    ...("variants" in options && describeLoad(options, modules)),
    ...(statfsSync(options.dir).type === TMPFS && {
      Warning:
        "the stores are in memory (tmpfs), where a sync costs nothing; pass --dir with a folder on a disk",
    }),
  };
}

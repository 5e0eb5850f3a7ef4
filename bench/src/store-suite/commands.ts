import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Programs, Run } from "./programs.ts";
import { DAY_MS, type Figure, HISTORY_DAYS, inRounds, TARGETS } from "./protocol.ts";

const PRUNED_SHARE = 0.02;
const EXPORT = "trail.ndjson";

const memoryOf = (name: string, runs: Run[], target?: Figure["target"]): Figure => ({
  name,
  unit: "peak MB",
  values: runs.map(({ megabytes }) => megabytes),
  target,
});

function timeAndMemory(name: string, runs: Run[]): Figure[] {
  return [{ name, unit: "ms", values: runs.map(({ seconds }) => seconds * 1000) }, memoryOf(name, runs)];
}

/** For a run over the whole store. The start of the process counts. */
function throughput(name: string, { site }: Programs, runs: Run[], hasTarget: boolean): Figure[] {
  const { recordsPerSecond, megabytes } = hasTarget ? TARGETS : ({} as Partial<typeof TARGETS>);
  const rates = runs.map(({ seconds }) => site.size / seconds);
  return [
    { name, unit: "records a second", values: rates, target: recordsPerSecond },
    { name, unit: "CPU µs a record", values: runs.map(({ cpuSeconds }) => (cpuSeconds * 1e6) / site.size) },
    memoryOf(name, runs, megabytes),
  ];
}

function exportTo(programs: Programs, format: string): Promise<Run> {
  rmSync(join(programs.site.place.dir, EXPORT), { force: true });
  return programs.command(["export", "--format", format, "--output", EXPORT]);
}

export async function verification(programs: Programs, rounds: number): Promise<Figure[]> {
  const verify = async (...args: string[]): Promise<Run> => {
    const run = await programs.command(["verify", "--json", ...args]);
    assert.ok(JSON.parse(run.output).checked >= programs.site.size, "Too few records were checked.");
    return run;
  };
  for (const proof of ["checkpoint", "public-key"]) {
    writeFileSync(join(programs.site.place.dir, proof), (await programs.command([proof])).output);
  }
  await exportTo(programs, "ndjson");
  const ways = {
    "`verifyChainIntegrity()`": () => programs.probe("verify"),
    "`verify`": () => verify(),
    "`verify --file`": () => verify("--file", EXPORT),
    "`verify --file --public-key`": () =>
      verify("--file", EXPORT, "--checkpoint", "checkpoint", "--public-key", "public-key"),
  };
  const figures: Figure[] = [];
  for (const [name, run] of Object.entries(ways)) {
    figures.push(...throughput(name, programs, await inRounds(rounds, run), true));
  }
  return figures;
}

async function forward(programs: Programs): Promise<Run> {
  const receiver = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  return programs
    .command(["forward", "--name", "bench", "--url", url, "--executions", "--once"])
    .finally(() => receiver.close());
}

/** Only NDJSON, which can be verified, has a target. The others run once. */
export async function exporting(programs: Programs, rounds: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const format of ["ndjson", "csv", "ocsf", "ecs"]) {
    const isNative = format === "ndjson";
    const runs = await inRounds(isNative ? rounds : 1, () => exportTo(programs, format));
    figures.push(...throughput(`\`export --format ${format}\``, programs, runs, isNative));
  }
  return [...figures, ...throughput("`forward --once`", programs, [await forward(programs)], false)];
}

export async function commands(programs: Programs, rounds: number): Promise<Figure[]> {
  const lines = [
    "keygen",
    "public-key",
    "checkpoint",
    "query --principal user-100",
    "tail --no-follow",
    "stats",
    "stats --since 1d",
    "incomplete",
    "export --principal user-1000",
    "subject export user-100 --all-tenants",
  ];
  const figures: Figure[] = [];
  for (const line of lines) {
    const runs = await inRounds(rounds, () => programs.command(line.split(" ")));
    figures.push(...timeAndMemory(`\`${line}\``, runs));
  }
  return figures;
}

export async function removal(programs: Programs, rounds: number): Promise<Figure[]> {
  const erasures = await inRounds(rounds, (round) =>
    programs.command(["subject", "erase", `user-${200 + round}`, "--all-tenants", "--yes"]),
  );
  const before = new Date(programs.site.start + PRUNED_SHARE * HISTORY_DAYS * DAY_MS).toISOString();
  const byLibrary = await programs.figuresOf("erasure", rounds);
  const pruning = await programs.command(["prune", "--before", before, "--yes", "--json"]);
  assert.ok(JSON.parse(pruning.output).pruned > 0, "Nothing was pruned.");
  return [
    ...byLibrary,
    ...timeAndMemory("`subject erase`, a person in 0.05% of the records", erasures),
    ...timeAndMemory(`\`prune\`, ${PRUNED_SHARE * 100}% of the records, with its verification`, [pruning]),
  ];
}

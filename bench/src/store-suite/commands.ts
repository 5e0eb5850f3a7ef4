import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Programs, type Run, throughput, timeAndMemory } from "./programs.ts";
import { type Figure, inRounds, SAMPLE_SHARE, SMALL_TENANT, TARGETS, timeAt } from "./protocol.ts";

const PRUNED_SHARE = 0.02;
const EXPORT = "export.out";

function exportWith(programs: Programs, ...args: string[]): Promise<Run> {
  rmSync(join(programs.site.place.dir, EXPORT), { force: true });
  return programs.command(["export", ...args, "--output", EXPORT]);
}

/** Saves a command's output in a file of the command's name. */
async function save(programs: Programs, command: string): Promise<Run> {
  const run = await programs.command([command]);
  writeFileSync(join(programs.site.place.dir, command), run.output);
  return run;
}

async function verify(programs: Programs, atLeast: number, ...args: string[]): Promise<Run> {
  const run = await programs.command(["verify", "--json", ...args]);
  assert.ok(JSON.parse(run.output).checked >= atLeast, "Too few records were checked.");
  return run;
}

export async function proofs(programs: Programs, rounds: number): Promise<Figure[]> {
  const first = await programs.command(["checkpoint"]);
  const later = await inRounds(rounds, async () => {
    await programs.probe("addMinute");
    return programs.command(["checkpoint"]);
  });
  const made = await inRounds(rounds, () => exportWith(programs, "--proof", "--tenant", SMALL_TENANT));
  await save(programs, "public-key");
  const checked = await verify(
    programs,
    programs.site.size / 2000,
    "--file",
    EXPORT,
    "--public-key",
    "public-key",
  );
  return [
    ...timeAndMemory("the first `checkpoint`", [first]),
    ...timeAndMemory("`checkpoint`, 6,000 records after the last", later, TARGETS.checkpointMs),
    ...timeAndMemory("`export --proof`, a tenant with 0.1% of the records", made, TARGETS.proofMs),
    ...timeAndMemory("`verify --file --public-key` of that proof", [checked]),
  ];
}

export async function verification(programs: Programs, rounds: number): Promise<Figure[]> {
  const { size, store } = programs.site;
  const byLibrary = await inRounds(rounds, () => programs.probe("verify"));
  const byCommand = await inRounds(rounds, () => verify(programs, size));
  return [
    ...throughput("`verifyChainIntegrity()`", size, byLibrary, TARGETS.verifyRate[store]),
    ...throughput("`verify`", size, byCommand, TARGETS.verifyRate[store]),
  ];
}

/** Only NDJSON, which can be verified, has targets. The other formats run once. */
export async function exporting(programs: Programs, rounds: number): Promise<Figure[]> {
  const { size } = programs.site;
  const figures: Figure[] = [];
  for (const format of ["csv", "ocsf", "ecs"]) {
    const run = await exportWith(programs, "--format", format);
    figures.push(...throughput(`\`export --format ${format}\``, size, [run]));
  }
  await save(programs, "checkpoint");
  await save(programs, "public-key");
  const ways = {
    "`export --format ndjson`": () => exportWith(programs, "--format", "ndjson"),
    "`verify --file`": () => verify(programs, size, "--file", EXPORT),
    "`verify --file --public-key`": () =>
      verify(programs, size, "--file", EXPORT, "--checkpoint", "checkpoint", "--public-key", "public-key"),
  };
  for (const [name, run] of Object.entries(ways)) {
    figures.push(...throughput(name, size, await inRounds(rounds, run), TARGETS.fileRate));
  }
  return figures;
}

export async function replay(programs: Programs, rounds: number): Promise<Figure[]> {
  const records = programs.site.size * SAMPLE_SHARE;
  const runs = await inRounds(rounds, async () => {
    await programs.probe("leaveJournal");
    const run = await programs.command(["replay", "--json"]);
    assert.ok(JSON.parse(run.output).replayed >= records, `Too few records were replayed: ${run.output}`);
    return run;
  });
  return throughput("`replay`, a tenth as many records as the store has", records, runs);
}

export async function commands(programs: Programs, rounds: number): Promise<Figure[]> {
  const lines = [
    "keygen",
    "public-key",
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
  const before = new Date(timeAt(programs.site, PRUNED_SHARE)).toISOString();
  const byLibrary = await programs.figuresOf("erasure", rounds);
  const pruning = await programs.command(["prune", "--before", before, "--yes", "--json"]);
  assert.ok(JSON.parse(pruning.output).pruned > 0, "Nothing was pruned.");
  return [
    ...byLibrary,
    ...timeAndMemory("`subject erase`, a person in 0.05% of the records", erasures),
    ...timeAndMemory(`\`prune\`, ${PRUNED_SHARE * 100}% of the records, with its checks`, [pruning]),
  ];
}

export async function purge(programs: Programs): Promise<Figure[]> {
  const order = ["--by", "bench", "--reason", "Account closed", "--yes", "--json"];
  const run = await programs.command(["purge", "--tenant", "tenant-14", ...order]);
  const { purged } = JSON.parse(run.output);
  assert.ok(purged > 0, "Nothing was purged.");
  const name = "`purge`, a tenant with 1% of the records";
  return [{ name, unit: "records", values: [purged] }, ...timeAndMemory(name, [run])];
}

import { setTimeout as sleep } from "node:timers/promises";
import type { ReplicaOptions } from "../options.ts";
import { format, median, percentile, table, verdict } from "../report/figures.ts";
import { ServerProcess } from "../server-process.ts";
import { countRecords } from "../stores/count.ts";
import { runSql } from "../stores/database.ts";
import { type Place, POSTGRES_URL } from "../stores/place.ts";
import { newPlace, removePlace } from "../stores/places.ts";
import { VARIANTS } from "../variants.ts";
import { callGate, type Reply, steadyLoad } from "./load.ts";
import { delayedUrl } from "./proxy.ts";

const VARIANT = VARIANTS["sealtrail-pg-gate"];
const TARGET = { atMost: 1.5 };

interface Setting {
  round: number;
  delayMs: number;
  processes: number;
}

/** One stretch of load. */
export interface Spell extends Setting {
  phase: "starting" | "running" | "one paused";
  replies: Reply[];
  /** In the store, afterwards. */
  chains: number;
}

async function countChains(place: Place): Promise<number> {
  const sql = `SELECT DISTINCT chain FROM ${place.schema}.audit_records`;
  return (await runSql(place, VARIANT, sql)).length;
}

/** Stops a server while its request's first statement is on its way, and loads the others. */
async function loadWhilePaused(
  server: ServerProcess,
  [port, ...others]: number[],
  delayMs: number,
  seconds: number,
): Promise<Reply[]> {
  const resume = (): void => server.kill("SIGCONT");
  process.on("exit", resume);
  const whilePaused = async (): Promise<Reply[]> => {
    await sleep(delayMs + 2);
    server.kill("SIGSTOP");
    return steadyLoad(others, seconds).finally(resume);
  };
  const [replies] = await Promise.all([whilePaused(), callGate(port as number, 0)]);
  process.off("exit", resume);
  return replies;
}

async function checkStore(place: Place, spells: Spell[]): Promise<void> {
  const replies = spells.flatMap((spell) => spell.replies);
  const wrong = replies.find(({ status }) => status !== 200 && status !== 503);
  if (wrong) throw new Error(`A response had the status ${wrong.status}.`);
  const { request = 0, execution = 0 } = await countRecords(place, VARIANT);
  // The paused server's own request is in no spell.
  const sent = replies.length + spells.filter(({ phase }) => phase === "one paused").length;
  const steps = 2 * replies.filter(({ isComplete }) => isComplete).length;
  if (request !== sent || execution < steps)
    throw new Error(`${request} of ${sent} requests and ${execution} of ${steps} steps were stored.`);
}

async function* spellsOf(place: Place, setting: Setting, options: ReplicaOptions): AsyncGenerator<Spell> {
  const { delayMs, processes } = setting;
  const proxy = await delayedUrl(process.env[POSTGRES_URL] as string, delayMs);
  const config = { framework: "fastify", variant: VARIANT, shape: {}, place } as const;
  const servers = Array.from(
    { length: processes },
    () => new ServerProcess(options.node, [], config, { [POSTGRES_URL]: proxy.url }),
  );
  const spell = async (phase: Spell["phase"], load: Promise<Reply[]>): Promise<Spell> => {
    const replies = await load;
    // A first response may come before the store exists.
    await Promise.all(servers.map((server) => server.ask("flush")));
    return { ...setting, phase, replies, chains: await countChains(place) };
  };
  try {
    const ports = await Promise.all(servers.map((server) => server.port()));
    yield spell("starting", steadyLoad(ports, options.warmup));
    yield spell("running", steadyLoad(ports, options.seconds));
    if (processes > 1)
      yield spell(
        "one paused",
        loadWhilePaused(servers[0] as ServerProcess, ports, delayMs, options.seconds),
      );
    await Promise.all(servers.map((server) => server.ask("close")));
  } finally {
    for (const server of servers) server.kill();
    proxy.close();
  }
}

export async function runReplicas(
  root: string,
  options: ReplicaOptions,
): Promise<{ spells: Spell[]; problems: string[] }> {
  const spells: Spell[] = [];
  const problems: string[] = [];
  for (let round = 1; round <= options.rounds; round++) {
    for (const delayMs of options.delays) {
      for (const processes of options.replicas) {
        const name = `${processes} processes at ${delayMs} ms, round ${round}`;
        console.error(name);
        const place = newPlace(root);
        const first = spells.length;
        try {
          for await (const spell of spellsOf(place, { round, delayMs, processes }, options))
            spells.push(spell);
          await checkStore(place, spells.slice(first));
        } catch (error) {
          problems.push(`${name}: ${error}`);
        }
        await removePlace(place, "postgres");
      }
    }
  }
  return { spells, problems };
}

const latenciesOf = (spell?: Spell): number[] => spell?.replies.map(({ ms }) => ms) ?? [];

export function replicaSections(spells: Spell[]): string[] {
  const rows = spells.map((spell) => {
    const { round, delayMs, processes, phase, replies, chains } = spell;
    const alone = spells.find(
      (one) =>
        one.round === round && one.delayMs === delayMs && one.processes === 1 && one.phase === "running",
    );
    const latencies = latenciesOf(spell);
    const ratio = median(latencies) / median(latenciesOf(alone));
    const refused = replies.filter(({ status }) => status === 503).length;
    const incomplete = replies.filter(({ status, isComplete }) => status !== 503 && !isComplete).length;
    const isJudged = alone && processes > 1 && phase !== "starting";
    return [
      ...[delayMs, processes, phase, replies.length].map(String),
      ...[median(latencies), percentile(latencies, 99)].map((ms) => format(ms, 1)),
      isJudged ? `${format(ratio, 2)}, ${verdict([ratio], TARGET)}` : "",
      phase === "starting" ? String(refused) : `${refused}, ${verdict([refused], { atMost: 0 })}`,
      ...[incomplete, chains].map(String),
    ];
  });
  const header = ["ms each way", "processes", "phase", "requests", "median ms", "p99 ms"];
  const judged = [`median over one process's, at most ${TARGET.atMost}`, "503s, at most 0"];
  return ["## The gate on PostgreSQL", table([...header, ...judged, "incomplete", "chains"], rows)];
}

import { existsSync, readFileSync } from "node:fs";
import { listen } from "../loopback.ts";
import type { Command, ServerConfig, ServerMessage, Usage } from "./protocol.ts";
import type { Recorder } from "./recorder.ts";

const apps = {
  hono: () => import("./hono.ts"),
  fastify: () => import("./fastify.ts"),
  express: () => import("./express.ts"),
  fetch: () => import("./fetch.ts"),
  nest: () => import("./nest.ts"),
  trpc: () => import("./trpc.ts"),
  yoga: () => import("./yoga.ts"),
  apollo: () => import("./apollo.ts"),
};
const recorders = {
  none: async () => ({ createRecorder: (): Recorder => ({}) }),
  pino: () => import("./recorders/pino.ts"),
  evlog: () => import("./recorders/evlog.ts"),
  sql: () => import("./recorders/sql.ts"),
  sealtrail: () => import("./recorders/sealtrail.ts"),
};

const THREAD_TIMES = "/proc/thread-self/schedstat";
const total = ({ user, system }: NodeJS.CpuUsage): number => user + system;

function loopCpuMicros(): number | undefined {
  if (process.threadCpuUsage) return total(process.threadCpuUsage());
  // Node 20 lacks that call.
  return existsSync(THREAD_TIMES)
    ? Number.parseInt(readFileSync(THREAD_TIMES, "ascii"), 10) / 1000
    : undefined;
}

function usageOf(recorder: Recorder): Usage {
  return {
    cpuMicros: total(process.cpuUsage()),
    loopCpuMicros: loopCpuMicros(),
    rssBytes: process.memoryUsage.rss(),
    dropped: recorder.dropped?.() ?? 0,
  };
}

function send(message: ServerMessage): void {
  process.send?.(message);
}

const config: ServerConfig = JSON.parse(process.argv[2] as string);
const { createServer } = await apps[config.framework]();
const recorder = await (await recorders[config.variant.recorder]()).createRecorder(config);
const server = await createServer(recorder, config.shape);
// Connections must outlast the pause between the warm-up and the measurement.
server.keepAliveTimeout = 0;
const port = await listen(server);

process.on("message", async ({ id, command }: { id: number; command: Command }) => {
  if (command !== "usage") await recorder[command]?.();
  send({ id, usage: usageOf(recorder) });
});
process.on("disconnect", () => process.exit());
send({ id: "listening", port });

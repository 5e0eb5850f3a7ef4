import { FRAMEWORKS, type Framework, type VariantName } from "./variants.ts";

/** How a scenario's requests and handlers differ from the usual mix. */
export interface Shape {
  /** Every request goes to the health probe, which Sealtrail excludes by default. */
  excluded?: true;
  unsampled?: true;
  /** Every request posts a JSON body of this size, and Sealtrail records it. */
  bodyBytes?: number;
  headerCount?: number;
  queryBytes?: number;
  /** Every response is streamed in this many chunks. */
  chunks?: number;
  /** How often each handler calls `log()`. */
  logCalls?: number;
  /** Every request reads an order by this protocol. */
  protocol?: "trpc" | "graphql";
}

export interface Comparison {
  ours: VariantName;
  peer: VariantName;
  /** The least ratio of requests a second, backlog included, by the number of connections. */
  throughput?: Record<number, number>;
  /** The largest share of the event-loop CPU that the peer adds to the bare app. */
  addedLoopCpu?: number;
  /** The same for the CPU of all threads. */
  addedCpu?: number;
  /** The most memory above the peer's. */
  addedMegabytes?: number;
  /** The largest share of the peer's bytes for a request. */
  bytes?: number;
}

export interface Scenario {
  name: string;
  shape: Shape;
  comparisons: Comparison[];
  connections?: number[];
  processes?: number;
  frameworks?: Framework[];
}

export const TARGET_CONNECTIONS = 64;
export const SOAK_TARGET = { extraMegabytes: 80, growth: 1.1 };
export const IDLE_TARGET = { extraStartupMs: 100, extraCpuPercent: 0.1 };

const KB = 1024;

function againstBare(name: string, shape: Shape, throughput?: Comparison["throughput"]): Scenario {
  return { name, shape, comparisons: [{ ours: "sealtrail", peer: "bare", throughput }] };
}

function ofOperations(protocol: "trpc" | "graphql", frameworks: Framework[]): Scenario {
  const comparisons: Comparison[] = [
    { ours: "sealtrail", peer: "bare" },
    { ours: "sealtrail", peer: "sealtrail-http" },
  ];
  return { name: protocol, shape: { protocol }, frameworks, comparisons };
}

export const SUITES = {
  observe: [
    {
      name: "observe",
      shape: {},
      comparisons: [
        { ours: "sealtrail", peer: "bare", addedMegabytes: SOAK_TARGET.extraMegabytes },
        { ours: "sealtrail", peer: "pino", throughput: { 64: 1.2 }, addedLoopCpu: 0.5, addedCpu: 1 },
        { ours: "sealtrail", peer: "pino-buffered" },
        { ours: "sealtrail", peer: "evlog", throughput: { 64: 2.5 } },
        { ours: "sealtrail", peer: "sqlite-insert", throughput: { 64: 2 } },
        { ours: "sealtrail", peer: "baseline", bytes: 0.5 },
      ],
    },
  ],
  processes: [
    {
      name: "four-processes",
      shape: {},
      processes: 4,
      comparisons: [
        { ours: "sealtrail", peer: "pino", throughput: { 64: 1 } },
        { ours: "sealtrail", peer: "baseline" },
      ],
    },
  ],
  skip: [
    againstBare("excluded", { excluded: true }, { 64: 0.95 }),
    againstBare("unsampled", { unsampled: true }, { 64: 0.95 }),
  ],
  gate: [
    {
      name: "gate",
      shape: {},
      connections: [1, 16, 64, 256],
      comparisons: [
        { ours: "sealtrail-gate", peer: "sqlite-before-after", throughput: { 1: 0.7, 64: 4 } },
        { ours: "sealtrail-gate", peer: "baseline-gate" },
      ],
    },
  ],
  postgres: [
    {
      name: "pg-observe",
      shape: {},
      comparisons: [
        { ours: "sealtrail-pg", peer: "pg-insert", throughput: { 64: 2 } },
        { ours: "sealtrail-pg", peer: "baseline-pg", bytes: 0.5 },
      ],
    },
    {
      name: "pg-gate",
      shape: {},
      connections: [1, 64],
      comparisons: [
        { ours: "sealtrail-pg-gate", peer: "pg-before-after", throughput: { 1: 0.7, 64: 2 } },
        { ours: "sealtrail-pg-gate", peer: "baseline-pg-gate" },
      ],
    },
  ],
  shapes: [
    againstBare("body-1kb", { bodyBytes: KB }),
    againstBare("body-10kb", { bodyBytes: 10 * KB }),
    againstBare("body-30kb", { bodyBytes: 30 * KB }),
    againstBare("body-300kb", { bodyBytes: 300 * KB }),
    againstBare("body-1mb", { bodyBytes: KB * KB }),
    { ...againstBare("body-10mb", { bodyBytes: 10 * KB * KB }), connections: [4] },
    againstBare("headers-50", { headerCount: 50 }),
    againstBare("headers-500", { headerCount: 500 }),
    againstBare("query-1kb", { queryBytes: KB }),
    againstBare("query-10kb", { queryBytes: 10 * KB }),
    againstBare("chunks-16", { chunks: 16 }),
    againstBare("chunks-160", { chunks: 160 }),
    againstBare("log-1", { logCalls: 1 }),
    againstBare("log-10", { logCalls: 10 }),
    { name: "stream-sink", shape: {}, comparisons: [{ ours: "sealtrail-stream", peer: "bare" }] },
  ],
  adapters: [
    { ...againstBare("http", {}), frameworks: ["fetch", "nest"] },
    ofOperations("trpc", ["trpc"]),
    ofOperations("graphql", ["yoga", "apollo"]),
  ],
  soak: [againstBare("soak", {})],
  idle: [againstBare("idle", {})],
} satisfies Record<string, Scenario[]>;

export type SuiteName = keyof typeof SUITES;

export function frameworksOf(scenario: Scenario): readonly Framework[] {
  return scenario.frameworks ?? FRAMEWORKS;
}

/** The peers first, then Sealtrail. */
export function variantsOf({ comparisons }: Scenario): VariantName[] {
  return [...new Set([...comparisons.map(({ peer }) => peer), ...comparisons.map(({ ours }) => ours)])];
}

import type { Build } from "./builds.ts";

export const FRAMEWORKS = ["fastify", "hono", "express"] as const;
export type Framework = (typeof FRAMEWORKS)[number] | "fetch" | "nest" | "trpc" | "yoga" | "apollo";

export interface Variant extends Build {
  recorder: "none" | "pino" | "evlog" | "sql" | "sealtrail";
  store: "none" | "file" | "sqlite" | "postgres";
  /** A durable write before the handler, and another after it. */
  gated?: true;
  buffered?: true;
  /** Records the request, and not the tRPC or GraphQL operation in it. */
  httpOnly?: true;
}

const variants = {
  bare: { recorder: "none", store: "none" },
  pino: { recorder: "pino", store: "file" },
  "pino-buffered": { recorder: "pino", store: "file", buffered: true },
  evlog: { recorder: "evlog", store: "file" },
  "sqlite-insert": { recorder: "sql", store: "sqlite" },
  "sqlite-before-after": { recorder: "sql", store: "sqlite", gated: true },
  "pg-insert": { recorder: "sql", store: "postgres" },
  "pg-before-after": { recorder: "sql", store: "postgres", gated: true },
  sealtrail: { recorder: "sealtrail", store: "sqlite" },
  "sealtrail-gate": { recorder: "sealtrail", store: "sqlite", gated: true },
  "sealtrail-pg": { recorder: "sealtrail", store: "postgres" },
  "sealtrail-pg-gate": { recorder: "sealtrail", store: "postgres", gated: true },
  "sealtrail-stream": { recorder: "sealtrail", store: "file" },
  "sealtrail-http": { recorder: "sealtrail", store: "sqlite", httpOnly: true },
  baseline: { recorder: "sealtrail", store: "sqlite", baseline: true },
  "baseline-gate": { recorder: "sealtrail", store: "sqlite", gated: true, baseline: true },
  "baseline-pg": { recorder: "sealtrail", store: "postgres", baseline: true },
  "baseline-pg-gate": { recorder: "sealtrail", store: "postgres", gated: true, baseline: true },
} satisfies Record<string, Variant>;

export type VariantName = keyof typeof variants;
export const VARIANTS: Record<VariantName, Variant> = variants;

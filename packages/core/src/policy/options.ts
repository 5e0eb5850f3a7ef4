import * as z from "zod";
import { functionSchema } from "../input.ts";
import type { Outcome } from "../record/record.ts";
import type { RedactorOptions } from "../redaction/redactor.ts";

/** What a sampling function is told. */
export interface FinishedRequest {
  method: string;
  path: string;
  route?: string;
  status?: number;
  outcome: Outcome;
  duration_ms: number;
  principal_id?: string;
  tenant_id?: string;
}

export type Sampler = (request: FinishedRequest) => number;

/** Which requests are recorded, and what of them. */
export interface RequestOptions extends RedactorOptions {
  routePrefix?: string;
  excludePaths?: readonly string[];
  samplingRate?: number | Sampler;
  recordResponseSize?: boolean;
  recordRequestBody?: boolean;
  trustProxy?: string | readonly string[];
  asyncContext?: boolean;
}

const names = z.array(z.string().min(1));
const path = z.string().startsWith("/");

export const requestShape = {
  routePrefix: path.default("/"),
  excludePaths: z.array(path).default(["/health", "/healthz", "/ready", "/openapi.json"]),
  samplingRate: z.union([z.number().min(0).max(1), functionSchema<Sampler>()]).default(1),
  recordResponseSize: z.boolean().default(true),
  recordRequestBody: z.boolean().default(false),
  recordHeaders: z.union([z.literal("all"), names]).optional(),
  redactHeaders: names.optional(),
  redactQueryParams: names.optional(),
  redactBodyFields: names.optional(),
  redactPaths: z.array(path).optional(),
  trustProxy: z.union([z.string(), z.array(z.string())]).optional(),
  asyncContext: z.boolean().default(false),
};

import * as z from "zod/mini";
import { functionSchema } from "../base/input.ts";
import type { Outcome } from "../record/record.ts";
import { type RedactorOptions, redactionShape } from "../redaction/options.ts";
import { trustProxySchema } from "./client-address.ts";

/** What a sampling function is told. */
export interface FinishedRequest {
  method: string;
  /** As the caller sent it: not decoded and not redacted. */
  path: string;
  route?: string;
  status?: number;
  outcome: Outcome;
  duration_ms: number;
  principal_id?: string;
  tenant_id?: string;
}

/** Gives the chance, from 0 to 1, that this request is recorded. */
export type Sampler = (request: FinishedRequest) => number;

/** Which requests are recorded, and what of them. */
export interface RequestOptions extends RedactorOptions {
  /** Only paths under these whole segments are recorded. Default: `"/"`. */
  routePrefix?: string;
  /** Exact paths. Default: `/health`, `/healthz`, `/ready` and `/openapi.json`. */
  excludePaths?: readonly string[];
  /** From 0 to 1, or a function of the finished request. Default: `1`. */
  samplingRate?: number | Sampler;
  /** Default: `true`. */
  recordResponseSize?: boolean;
  /** Records, redacted, the body that the app has parsed. Default: `false`. */
  recordRequestBody?: boolean;
  /** Whose `X-Forwarded-For` is believed: addresses, CIDR ranges, `loopback`, `linklocal`, `uniquelocal`. */
  trustProxy?: string | readonly string[];
  /** Makes `currentAudit()` work. Default: `false`. */
  asyncContext?: boolean;
}

const path = z.string().check(z.startsWith("/"));
const literalPath = path.check(
  z.regex(/^(?!.*\/:)[^*?#]*$/, "expected a literal path, with no wildcard, parameter or query"),
);

export const requestShape = {
  routePrefix: z._default(literalPath, "/"),
  excludePaths: z._default(z.array(literalPath), ["/health", "/healthz", "/ready", "/openapi.json"]),
  samplingRate: z._default(
    z.union(
      [z.number().check(z.gte(0), z.lte(1)), functionSchema<Sampler>()],
      "expected 0 to 1, or a function",
    ),
    1,
  ),
  recordResponseSize: z._default(z.boolean(), true),
  recordRequestBody: z._default(z.boolean(), false),
  ...redactionShape,
  trustProxy: z.optional(trustProxySchema),
  asyncContext: z._default(z.boolean(), false),
};

/** The request options, checked and with their defaults. */
export interface RequestSettings {
  routePrefix: string;
  excludePaths: readonly string[];
  samplingRate: number | Sampler;
  recordResponseSize: boolean;
  recordRequestBody: boolean;
  /** Addresses and CIDR ranges. */
  trustProxy?: readonly string[];
  asyncContext: boolean;
}

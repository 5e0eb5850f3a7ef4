import * as z from "zod/mini";
import { steadyNow } from "../base/clock.ts";
import { DAY_MS } from "../base/durations.ts";
import { writeFailed } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import type { Cutoff } from "../ports/expired.ts";
import { type Filter, filterSchema } from "../ports/filter.ts";
import { type Erasure, type ErasureRequest, eraseSubject } from "../trail/erasure.ts";
import {
  type Hold,
  type HoldRequest,
  hold,
  listHolds,
  type ReleaseRequest,
  release,
} from "../trail/holds.ts";
import { type OrderRequest, optionalOrderShape } from "../trail/order.ts";
import { ALL_BUT_EXECUTIONS, applyRules, type Pruning, toPruning } from "../trail/retention.ts";
import { exportSubject, type Subject, type SubjectExport } from "../trail/subject.ts";
import type { TrailAccess } from "./trail-access.ts";

export interface RetentionOptions {
  /** For the requests, events and system records that no rule matches. Default: they are kept. */
  maxAgeDays?: number;
  /** The first that matches a record decides. Executions need `kind: "execution"`. `Infinity` keeps for good. */
  rules?: readonly { match: Filter; maxAgeDays: number }[];
}

const daysSchema = z.union(
  [z.number().check(z.positive(), z.lte(1_000_000)), z.literal(Number.POSITIVE_INFINITY)],
  "expected a positive number of days, or Infinity",
);

// In a query a missing value is no filter. Here that would widen what a rule removes.
const matchSchema = z.pipe(
  z
    .unknown()
    .check(
      z.refine(
        (match) => !Object.values(Object(match)).includes(undefined),
        "has a filter that is undefined",
      ),
    ),
  filterSchema,
);

export const retentionSchema = z
  .strictObject({
    maxAgeDays: z.optional(daysSchema),
    rules: z.optional(z.array(z.strictObject({ match: matchSchema, maxAgeDays: daysSchema }))),
  })
  .check(z.refine(({ maxAgeDays, rules }) => maxAgeDays ?? rules, "expected maxAgeDays, rules or both"));

type Policy = z.output<typeof retentionSchema>;

const runSchema = z.strictObject({ ...optionalOrderShape, signal: z.optional(z.instanceof(AbortSignal)) });

export interface RetentionMethods {
  exportGDPRData(subject: Subject, signal?: AbortSignal): Promise<SubjectExport>;
  eraseGDPRData(subject: Subject | ErasureRequest, signal?: AbortSignal): Promise<Erasure>;
  /** Checks and removes this instance's records that the `retention` option lets expire. */
  applyRetentionPolicy(
    options?: AbortSignal | (Partial<OrderRequest> & { signal?: AbortSignal }),
  ): Promise<Pruning>;
  /** Stops the pruning, erasure and purging of a tenant's or a person's records, until it is released. */
  hold(request: HoldRequest): Promise<Hold>;
  release(request: ReleaseRequest): Promise<Hold>;
  /** Those in force. */
  holds(): Promise<Hold[]>;
}

/** Gives the function that tells the time by which records expire: a clock that jumps ahead must not age them. */
function expiryClock(): () => number {
  const offset = Date.now() - steadyNow();
  return () => {
    const [now, expected] = [Date.now(), offset + steadyNow()];
    if (now - expected <= DAY_MS) return Math.floor(Math.min(now, expected));
    throw writeFailed(
      `Nothing was pruned, because the clock has jumped ${Math.round((now - expected) / DAY_MS)} days ahead since ` +
        `this service started. Correct it, or restart the service if ${new Date(now).toISOString()} is right.`,
      { reason: "clock_jump" },
    );
  };
}

function cutoffsOf({ maxAgeDays, rules = [] }: Policy, now: number): Cutoff[] {
  const all = maxAgeDays === undefined ? rules : [...rules, { match: ALL_BUT_EXECUTIONS, maxAgeDays }];
  return all.map((rule) => ({
    match: rule.match,
    before: Math.max(Math.floor(now - rule.maxAgeDays * DAY_MS), 0),
  }));
}

export function retentionMethods(
  access: TrailAccess,
  { retention, instance }: { retention?: Policy; instance: string },
): RetentionMethods {
  const { flushedTrail, eraseFromJournals } = access;
  const now = expiryClock();
  return {
    exportGDPRData: async (subject, signal) =>
      exportSubject(await flushedTrail("Exporting"), subject, signal),
    eraseGDPRData: async (subject, signal) =>
      eraseSubject(await flushedTrail("Erasing"), subject, { signal, eraseFromJournals }),
    async applyRetentionPolicy(given = {}) {
      const options = parseInput(
        "pruning",
        runSchema,
        given instanceof AbortSignal ? { signal: given } : given,
      );
      const flushed = await flushedTrail("Pruning");
      const rules = retention ? cutoffsOf(retention, now()) : [];
      if (rules.length === 0) return { pruned: 0, prefixes: [] };
      return toPruning(await applyRules(flushed, rules, { ...options, instance }));
    },
    hold: async (request) => hold(await flushedTrail("A hold"), request),
    release: async (request) => release(await flushedTrail("A hold"), request),
    holds: async () => listHolds(await flushedTrail("A hold")),
  };
}

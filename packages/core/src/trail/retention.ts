import * as z from "zod/mini";
import type { AuditError } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import type { Cutoff } from "../ports/expired.ts";
import { type CheckedFilter, type Filter, filterSchema } from "../ports/filter.ts";
import { type OrderRequest, optionalOrderShape, withoutIds } from "./order.ts";
import type { Progress } from "./preconditions.ts";
import { type Kept, type Removal, removeExpired } from "./removal.ts";
import type { Prefix } from "./remover.ts";
import type { Trail } from "./trail.ts";

export interface PruneOptions extends Partial<OrderRequest>, Progress {
  /** Default: every instance in the store. */
  instance?: string;
}

export interface PruneRequest extends PruneOptions {
  /** Records from this time on stay. */
  before: Date;
  /** Default: every request, event and system record. Executions go only if its `kind` names them. */
  filter?: Filter;
}

export interface Pruning {
  pruned: number;
  /** The starts of chains that went without a trace. Any other record left its hash. */
  prefixes: Prefix[];
  /** Absent if everything that was due has gone. */
  kept?: Kept;
}

export interface PruningPlan extends Pruning {
  /** How many records go from each chain, with the first and the last of them. */
  chains: (Prefix & { records: number })[];
}

export const ALL_BUT_EXECUTIONS: CheckedFilter = { kind: ["request", "event", "system"] };

const optionsSchema = z.object({ ...optionalOrderShape, instance: z.optional(z.string()) });
// An invalid date would match no record as one to keep.
const requestSchema = z.object({ before: z.date(), filter: z.optional(filterSchema) });

export function toPruning({ removed, prefixes, kept }: Removal): Pruning {
  return { pruned: removed, prefixes: [...prefixes.values()], ...(kept && { kept }) };
}

export async function applyRules(trail: Trail, rules: Cutoff[], options: PruneOptions): Promise<Removal> {
  const { instance, dryRun, ...given } = parseInput("pruning", optionsSchema, options);
  const { signal, onProgress } = options;
  const ids = rules.flatMap(({ match }) => [
    match.tenant_id,
    match.principal_id,
    match.via_id,
    match.target?.id,
  ]);
  const order = withoutIds(given, ids);
  const removal = await removeExpired(trail, "pruned", {
    rules,
    order,
    instance,
    dryRun,
    signal,
    onProgress,
  });
  // Another program's long read only puts that off, until the pages are overwritten.
  if (removal.removed > 0 && !dryRun)
    await trail.ledger
      .scrub()
      .catch((error: AuditError) => error.reason === "locked" || Promise.reject(error));
  return removal;
}

function cutoffOf(request: PruneRequest): Cutoff {
  const { before, filter = {} } = parseInput("pruning", requestSchema, request);
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  return { match: isFiltered ? filter : ALL_BUT_EXECUTIONS, before: before.getTime() };
}

export async function prune(trail: Trail, request: PruneRequest): Promise<Pruning> {
  return toPruning(await applyRules(trail, [cutoffOf(request)], request));
}

export async function planPruning(trail: Trail, request: PruneRequest): Promise<PruningPlan> {
  const removal = await applyRules(trail, [cutoffOf(request)], { ...request, dryRun: true });
  return { ...toPruning(removal), chains: [...removal.chains.values()] };
}

import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { parseInput } from "../base/input.ts";
import { chainType, trailChain } from "../format/chains.ts";
import type { Keyring } from "../format/keys.ts";
import type { Store } from "../ports/store.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { readPage } from "../storage/sql/scan.ts";
import type { VerifyOptions } from "../verify/verifier.ts";
import { isSealing, refusal } from "./heads.ts";
import { chainExtents } from "./statistics.ts";
import { verifyStore } from "./verify-store.ts";

const RECORDS_PER_STEP = 2000;
/** Lets other processes' writers have the lock between two steps. */
const PAUSE_MS = 3;

export interface PruneRequest extends Pick<VerifyOptions, "signal" | "onProgress"> {
  /** Records from this time on stay, and so does every record after the first of them. */
  before: Date;
  /** Default: every instance in the store. */
  instance?: string;
}

/** The records from `first_seq` to `last_seq` of a chain. */
export interface Prefix {
  chain: string;
  first_seq: number;
  last_seq: number;
}

export interface Pruning {
  pruned: number;
  prefixes: Prefix[];
}

// An invalid date would match no record as one to keep.
const requestSchema = z.object({ before: z.date(), instance: z.string().optional() });

export async function planPruning(snapshot: Snapshot, request: PruneRequest): Promise<Pruning> {
  const { before, instance } = parseInput("pruning", requestSchema, request);
  const prefixes: Prefix[] = [];
  const only = { where: "time >= ?", values: [before.getTime()] };
  for (const extent of await chainExtents(snapshot)) {
    const { chain } = extent;
    if (instance === undefined ? chainType(chain) !== "trail" : chain !== trailChain(instance)) continue;
    const [kept] = await readPage<{ seq: number }>(snapshot, { chain, fields: "seq", only, limit: 1 });
    const lastSeq = kept ? kept.seq - 1 : extent.last_seq;
    if (lastSeq >= extent.first_seq) prefixes.push({ ...extent, last_seq: lastSeq });
  }
  return {
    pruned: prefixes.reduce((sum, prefix) => sum + prefix.last_seq - prefix.first_seq + 1, 0),
    prefixes,
  };
}

/** Verifies first, since pruning would remove the evidence of tampering along with the records. */
export async function prune(store: Store, keys: Keyring, request: PruneRequest): Promise<Pruning> {
  const { signal, onProgress } = request;
  signal?.throwIfAborted();
  const mustVerify = await isSealing(store);
  const { prefixes } = await store.reader.read(async (snapshot) => {
    const plan = await planPruning(snapshot, request);
    const chains = plan.prefixes.map(({ chain }) => chain);
    if (chains.length === 0 || !mustVerify) return plan;
    const [problem] = (await verifyStore(snapshot, keys, { signal, onProgress }, chains)).problems;
    if (!problem) return plan;
    throw refusal(
      `Nothing was pruned, because the trail does not verify. ${problem.message}`,
      problem.reason,
    );
  });

  let pruned = 0;
  for (const { chain, first_seq, last_seq } of prefixes) {
    for (let from = first_seq; from <= last_seq; ) {
      signal?.throwIfAborted();
      const removed = await store.ledger.prune(chain, Math.min(from + RECORDS_PER_STEP - 1, last_seq));
      pruned += removed;
      // A store may take a shorter step, and takes none if another run has been here first.
      from += removed || RECORDS_PER_STEP;
      await sleep(PAUSE_MS);
    }
  }
  return { pruned, prefixes };
}

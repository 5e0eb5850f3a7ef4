import { notAvailable } from "../base/errors.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import { type Checkpoint, type StoreHeads, signCheckpoint } from "../format/checkpoint.ts";
import type { Keyring } from "../format/keys.ts";
import { rootOf } from "../format/merkle.ts";
import type { ChainExtent, StoreReader } from "../ports/reader.ts";
import type { ControlRecord, TreeHead } from "../record/control.ts";
import type { SignerTree } from "../verify/chain-trees.ts";
import type { Conclusion } from "../verify/conclusion.ts";
import type { Pruned } from "../verify/history.ts";
import { BLOCK_LEVEL } from "../verify/inspect.ts";
import type { Verifier } from "../verify/verifier.ts";
import { scanPages } from "./pages.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";
import { TreeCache } from "./tree-cache.ts";
import { isSealed, type StoreWalk, walkStore } from "./verify-store.ts";

/** A chain whose records were checked up to its head. */
export interface CheckedChain {
  head: TreeHead;
  pruned: Pruned | undefined;
  /** The root of a block of 64 records, if it is at hand. It is unchecked. */
  block(index: number): Promise<string | undefined>;
}

export interface TreeWalk {
  store_id: string;
  verifier: Verifier;
  conclusion: Conclusion;
  chains: CheckedChain[];
  /** Keeps the trees for the next signer. `control` has any record that was appended since. */
  save(control?: readonly ControlRecord[]): Promise<void>;
}

export interface Signing {
  signal?: AbortSignal | undefined;
  /** A signer that checked fewer records than this writes nothing to the store. */
  saveFrom?: number | undefined;
}

/** A tree starts at record 1, or at the first that a pruning of version 1 left. */
export async function findTreeStart(
  reader: StoreReader,
  extent: ChainExtent,
  control: readonly ControlRecord[],
): Promise<number> {
  const { chain, first_seq } = extent;
  const pruning = control.findLast((one) => one.action === "audit.pruned" && one.system.chain === chain);
  if (pruning?.action === "audit.pruned") return pruning.system.first_seq;
  // Stubs may lie before the first whole record.
  for await (const { result } of scanPages(
    reader,
    { chain, after: 0, through: first_seq - 1 },
    { name: "entries" },
  )) {
    if (result.stubs[0]) return result.stubs[0].seq;
  }
  return Math.max(first_seq, 1);
}

/** Verifies, and works out each chain's root. A signer starts where the last one ended, if that record is still there. */
export async function walkTrees(trail: Trail, request: Omit<StoreWalk, "treeOf">): Promise<TreeWalk> {
  const { reader } = trail;
  const { store_id, format_version } = await reader.meta();
  const trees = new Map<string, { first_seq: number; blocks: Map<number, string> }>();
  const treeOf = async (extent: ChainExtent, control: readonly ControlRecord[]): Promise<SignerTree> => {
    const { chain } = extent;
    const mayResume = request.isSigning && chain !== CONTROL_CHAIN;
    const state = mayResume ? await new TreeCache(trail, store_id, control).state(chain) : undefined;
    const [stored] = state ? await reader.hashes({ chain, after: state.seq - 1, through: state.seq }) : [];
    const resume = stored?.hash === state?.hash ? state : undefined;
    const first_seq = resume?.first_seq ?? (await findTreeStart(reader, extent, control));
    const blocks = new Map<number, string>();
    trees.set(chain, { first_seq, blocks });
    return {
      first_seq,
      resume,
      onSubtree: (level, index, hash) => void (level === BLOCK_LEVEL && blocks.set(index, hash)),
    };
  };
  const { verifier, conclusion } = await walkStore(trail, { ...request, treeOf });

  const cache = new TreeCache(trail, store_id, verifier.control.records);
  const found = [...trees].flatMap(([chain, { first_seq, blocks }]) => {
    const walk = verifier.walk(chain);
    const subtrees = walk.trees.prefix(first_seq, walk.head.seq);
    const { first_seq: start = first_seq } = walk.history.prunings.at(-1) ?? {};
    if ((!subtrees || start !== first_seq) && conclusion.report.ok)
      throw notAvailable(`${chain} was pruned while it was read. Try again.`);
    return subtrees ? [{ walk, blocks, state: { first_seq, ...walk.head, subtrees } }] : [];
  });
  const chains = found.map(
    ({ walk: { chain, history }, blocks, state: { subtrees, ...head } }): CheckedChain => {
      const cached = cache.blocks(chain, head.first_seq);
      const block = async (index: number): Promise<string | undefined> => blocks.get(index) ?? cached(index);
      return { head: { chain, ...head, root: rootOf(subtrees) }, pruned: history.prunings.at(-1), block };
    },
  );
  const save = async (control?: readonly ControlRecord[]): Promise<void> => {
    // Saving would migrate the store.
    if (format_version === 1) return;
    const target = control ? new TreeCache(trail, store_id, control) : cache;
    for (const { walk, blocks, state } of found) {
      if (walk.chain === CONTROL_CHAIN || state.seq === walk.resumedAt) continue;
      const pruned = (walk.history.prunings.at(-1)?.seq ?? 0) - state.first_seq + 1;
      await target.save(walk.chain, state, blocks, Math.floor(pruned / 2 ** BLOCK_LEVEL));
    }
  };
  return {
    store_id,
    verifier,
    conclusion,
    chains: chains.sort((a, b) => (a.head.chain < b.head.chain ? -1 : 1)),
    save,
  };
}

/** Checks every record that no signer has checked yet. `refused` starts the error's message. */
export async function checkHeads(
  trail: Trail,
  refused: string,
  { saveFrom = 0, ...request }: Omit<StoreWalk, "treeOf" | "isSigning"> & Pick<Signing, "saveFrom"> = {},
): Promise<TreeWalk> {
  const walk = await walkTrees(trail, { ...request, isSigning: true });
  const [problem] = walk.conclusion.report.problems;
  if (problem) throw refusal(`${refused} ${problem.message}`, problem.reason);
  if (walk.conclusion.report.checked >= saveFrom) await walk.save();
  return walk;
}

export function signHeads(heads: StoreHeads, keys: Keyring): Checkpoint {
  if (heads.heads.length > 0) return signCheckpoint(heads, keys.current);
  const message = "There is no sealed record to sign: the trail is empty, or enableChainIntegrity is off.";
  throw notAvailable(message, { reason: "nothing_sealed" });
}

export async function signTrail(
  trail: Trail,
  { signal, saveFrom }: Signing = {},
): Promise<{ checkpoint: Checkpoint; chains: CheckedChain[]; control: ControlRecord[] }> {
  const walk = (await isSealed(trail))
    ? await checkHeads(trail, "No checkpoint was signed.", { options: { signal }, saveFrom })
    : undefined;
  const { store_id = "", chains = [] } = walk ?? {};
  const keys = trail.keys();
  if (walk?.conclusion.trust.retirements.has(keys.current.id)) {
    throw refusal(
      `No checkpoint was signed. The key ${keys.current.id} is retired: use the current one.`,
      "unknown_key",
    );
  }
  return {
    checkpoint: signHeads({ store_id, heads: chains.map(({ head }) => head) }, keys),
    chains,
    control: walk?.conclusion.trust.trusted ?? [],
  };
}

export async function takeCheckpoint(trail: Trail, signing?: Signing): Promise<Checkpoint> {
  return (await signTrail(trail, signing)).checkpoint;
}

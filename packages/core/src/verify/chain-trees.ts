import type { Range } from "../base/ranges.ts";
import type { SignedHead } from "../format/checkpoint.ts";
import { Forest, type ForestOptions, leafHash, type Subtree } from "../format/merkle.ts";
import type { Pruned } from "./history.ts";
import type { TreePlan } from "./inspect.ts";

/** The tree of a signer, who wants its last root. */
export interface SignerTree extends Pick<ForestOptions, "onSubtree"> {
  first_seq: number;
  /** Where an earlier check ended. Only later records are walked. */
  resume?: { seq: number; hash: string; subtrees: string[] };
}

/** The trees that a chain's heads call for: one, unless 0.1.0 pruned the chain between two checkpoints. */
export class ChainTrees {
  readonly plans: TreePlan[] = [];
  readonly #forests: Map<number, Forest> = new Map();

  constructor(heads: readonly SignedHead[], signer: SignerTree | undefined) {
    const starts = new Set([signer, ...heads].flatMap((one) => one?.first_seq ?? []));
    for (const first_seq of starts) {
      const sizes = heads
        .filter((head) => head.first_seq === first_seq)
        .map(({ seq }) => seq - first_seq + 1);
      const own = signer?.first_seq === first_seq ? signer : undefined;
      const forest = new Forest({ sizes: sizes.sort((a, b) => a - b), onSubtree: own?.onSubtree });
      if (own?.resume) forest.addCover(0, own.resume.seq - first_seq + 1, own.resume.subtrees);
      this.plans.push({ first_seq, sizes });
      this.#forests.set(first_seq, forest);
    }
  }

  addLeaf(seq: number, hash: string | null): void {
    for (const [first, forest] of this.#forests) if (seq >= first) forest.add(0, seq - first, leafHash(hash));
  }

  /** A page's part of each tree, in the order of `plans`. */
  addSubtrees(subtrees: readonly Subtree[][]): void {
    for (const [at, forest] of [...this.#forests.values()].entries()) {
      for (const { level, index, hash } of subtrees[at] ?? []) forest.add(level, index, hash);
    }
  }

  addPruned({ first_seq = 0, seq, subtrees = [] }: Pruned): void {
    this.#forests.get(first_seq)?.addCover(0, seq - first_seq + 1, subtrees);
  }

  addMissing([from, through]: Range): void {
    for (const [first, forest] of this.#forests)
      forest.addEmpty(Math.max(from - first, 0), through - first + 1);
  }

  /** The subtrees that cover the tree up to the record `seq`, if all are known. */
  prefix(first_seq: number, seq: number): string[] | undefined {
    return this.#forests.get(first_seq)?.prefix(seq - first_seq + 1);
  }
}

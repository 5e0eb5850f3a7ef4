import { Forest, leafHash, NO_HASH } from "../format/merkle.ts";
import type { Expired } from "../ports/expired.ts";
import type { ChainExtent, StoreReader } from "../ports/reader.ts";
import type { ControlFacts, ControlRecord } from "../record/control.ts";
import { findTreeStart } from "./heads.ts";

const HASHES_PER_READ = 5000;

export type PrunedFacts = Pick<ControlFacts["audit.pruned"], "first_seq" | "seq" | "hash" | "subtrees">;

/** What is left of a chain's pruned start: the subtrees that cover it. */
export class PrunedStart {
  readonly #reader: StoreReader;
  readonly #extent: ChainExtent;
  #facts: PrunedFacts | undefined;

  constructor(reader: StoreReader, extent: ChainExtent, control: readonly ControlRecord[]) {
    this.#reader = reader;
    this.#extent = extent;
    for (const { action, system } of control)
      if (action === "audit.pruned" && system.chain === extent.chain) this.#facts = system;
  }

  /** The last record that is pruned, or 0. */
  get seq(): number {
    return this.#facts?.seq ?? 0;
  }

  /** For a store without seals, which has no tree. */
  skipTo(seq: number): PrunedFacts {
    this.#facts = { first_seq: 1, seq, hash: NO_HASH, subtrees: [] };
    return this.#facts;
  }

  /** Takes in all up to `seq`. `records` were checked, and the rest are stubs. `onHole` is awaited if one is not there. */
  async extendTo(
    seq: number,
    records: readonly Expired[],
    onHole: () => Promise<void>,
  ): Promise<PrunedFacts> {
    const { chain } = this.#extent;
    const first_seq = this.#facts?.first_seq ?? (await findTreeStart(this.#reader, this.#extent, []));
    const forest = new Forest({ sizes: [] });
    let last = Math.max(this.seq, first_seq - 1);
    let hash: string | null = null;
    forest.addCover(0, last - first_seq + 1, this.#facts?.subtrees ?? []);
    const take = async (list: readonly Pick<Expired, "seq" | "hash">[], through: number): Promise<void> => {
      if (list.length < through - last) await onHole();
      for (const one of list) {
        forest.addEmpty(last - first_seq + 1, one.seq - first_seq);
        forest.add(0, one.seq - first_seq, leafHash(one.hash));
        ({ seq: last, hash } = one);
      }
      forest.addEmpty(last - first_seq + 1, through - first_seq + 1);
      last = through;
    };
    for (const stubsTo = seq - records.length; last < stubsTo; ) {
      const through = Math.min(last + HASHES_PER_READ, stubsTo);
      await take(await this.#reader.hashes({ chain, after: last, through }), through);
    }
    await take(records, seq);
    this.#facts = {
      first_seq,
      seq,
      hash: hash ?? NO_HASH,
      subtrees: forest.prefix(seq - first_seq + 1) as string[],
    };
    return this.#facts;
  }
}

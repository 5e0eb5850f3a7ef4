import type { Problem } from "@sealtrail/core";
import type { ChainExtent, StoreReader } from "@sealtrail/core/internal";

/** Where each chain was seen to end. A store that is cut or rolled back still verifies by itself, but not against these. */
export class SeenHeads {
  readonly #reader: StoreReader;
  readonly #seen: Map<string, ChainExtent> = new Map();

  constructor(reader: StoreReader) {
    this.#reader = reader;
  }

  /** A head that is contradicted is kept, so its problem stays until the records are back. */
  async look(): Promise<{ chains: ChainExtent[]; problems: Problem[] }> {
    // Taken before the read: a look that overlaps this one may note later heads.
    const earlier = [...this.#seen.values()];
    const chains = await this.#reader.chains();
    const problems: Problem[] = [];
    for (const seen of earlier) {
      const problem = await this.#compare(
        seen,
        chains.find(({ chain }) => chain === seen.chain),
      );
      if (problem) problems.push(problem);
    }
    for (const now of chains) {
      const isLater = now.last_seq > (this.#seen.get(now.chain)?.last_seq ?? 0);
      if (isLater && !problems.some(({ chain }) => chain === now.chain)) this.#seen.set(now.chain, now);
    }
    return { chains, problems };
  }

  async #compare(
    { chain, last_seq: seq, hash }: ChainExtent,
    now?: ChainExtent,
  ): Promise<Problem | undefined> {
    const end = now?.last_seq ?? 0;
    if (end < seq) {
      const message = `The viewer saw ${chain} reach record ${seq}, and ${now ? `it now ends at ${end}` : "it is now gone"}.`;
      return { chain, seq: end + 1, through_seq: seq, reason: "cut_off", message };
    }
    if (hash === null || hash === now?.hash) return undefined;
    const [stored] = await this.#reader.hashes({ chain, after: seq - 1, through: seq });
    if (!stored || stored.hash === hash) return undefined;
    return {
      chain,
      seq,
      reason: "rolled_back",
      message: `Record ${seq} of ${chain} is not the one that the viewer saw there before.`,
    };
  }
}

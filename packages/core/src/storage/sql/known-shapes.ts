import type { Change } from "../../ports/database.ts";

const MAX_KNOWN = 5000;

/**
 * The shapes that a chain's records have used, so that a commit need not offer them again. That holds only while
 * the chain ends where this writer left it, which the commit's own guard checks: a failover loses both or neither.
 */
export class KnownShapes {
  readonly #byChain: Map<string, { hash: string | null; ids: Set<number> }> = new Map();

  /** Gives the sets to add to, by chain. They count only once `confirm` is called. */
  begin({ follows }: Change): Map<string, Set<number>> {
    return new Map(
      follows.map(({ chain, hash }) => {
        const known = this.#byChain.get(chain);
        this.#byChain.delete(chain);
        return [chain, known?.hash === hash && known.ids.size < MAX_KNOWN ? known.ids : new Set()];
      }),
    );
  }

  confirm({ records }: Change, sets: Map<string, Set<number>>): void {
    for (const [chain, ids] of sets) {
      this.#byChain.set(chain, {
        hash: records.findLast(({ entry }) => entry.chain === chain)?.entry.hash ?? null,
        ids,
      });
    }
  }
}

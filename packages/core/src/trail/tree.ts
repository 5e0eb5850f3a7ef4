import { type AuditError, notAvailable } from "../base/errors.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import { cover, Forest, leafHash, nodeHash, type Place } from "../format/merkle.ts";
import type { TreeHead } from "../record/control.ts";
import { BLOCK_LEVEL } from "../verify/inspect.ts";
import { type CheckedChain, checkHeads } from "./heads.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";
import { readControl } from "./verify-store.ts";

const BLOCK = 2 ** BLOCK_LEVEL;
/** Subtrees from this level up are kept once they are worked out. */
const KEPT_LEVEL = 10;

/** Reads any part of a chain's tree, up to a head that was checked. */
export class ChainTree {
  readonly head: TreeHead;
  /** The last record that is pruned, or 0. */
  readonly prunedTo: number;
  readonly #trail: Trail;
  readonly #chain: CheckedChain;
  readonly #kept: Map<string, string> = new Map();
  #block: { index: number; hashes: Map<number, string> } | undefined;

  constructor(trail: Trail, chain: CheckedChain) {
    this.#trail = trail;
    this.#chain = chain;
    this.head = chain.head;
    this.prunedTo = chain.pruned?.seq ?? 0;
    for (const [at, { level, index }] of cover(0, this.prunedTo - this.head.first_seq + 1).entries()) {
      const hash = chain.pruned?.subtrees?.[at];
      if (hash) this.#kept.set(`${level} ${index}`, hash);
    }
  }

  /** The subtrees that cover the records `from` to `through`. They are unchecked until they give the head's root. */
  async subtrees(from: number, through: number): Promise<string[]> {
    const { first_seq } = this.head;
    const hashes: string[] = [];
    for (const place of cover(from - first_seq, through - first_seq + 1))
      hashes.push(await this.#subtree(place));
    return hashes;
  }

  /** Whether that record with this hash is under the head's root. */
  async includes(seq: number, hash: string | null): Promise<boolean> {
    const { first_seq, seq: last, root } = this.head;
    if (seq < first_seq || seq > last) return false;
    const index = seq - first_seq;
    const forest = new Forest({ sizes: [] });
    forest.addCover(0, index, await this.subtrees(first_seq, seq - 1));
    forest.add(0, index, leafHash(hash));
    forest.addCover(index + 1, last - first_seq + 1, await this.subtrees(seq + 1, last));
    return forest.root(last - first_seq + 1) === root;
  }

  /** Says why the stored hashes do not give the head's root. */
  async mismatch(refused: string): Promise<AuditError> {
    const { chain } = this.head;
    const { records } = await readControl(this.#trail);
    const isOvertaken = records.some(
      ({ action, system }) =>
        action === "audit.pruned" && system.chain === chain && system.seq > this.prunedTo,
    );
    if (isOvertaken)
      return notAvailable(`${refused} ${chain} was pruned meanwhile. Try again.`, { reason: "pruned" });
    return refusal(
      `${refused} The records of ${chain} are not those that were checked earlier. Verify the store.`,
      "rolled_back",
    );
  }

  async #subtree({ level, index }: Place): Promise<string> {
    const name = `${level} ${index}`;
    const known =
      this.#kept.get(name) ?? (level === BLOCK_LEVEL ? await this.#chain.block(index) : undefined);
    if (known) return known;
    if (level <= BLOCK_LEVEL)
      return this.#fromHashes({ level, index }, await this.#hashes(Math.floor((index * 2 ** level) / BLOCK)));
    const left = await this.#subtree({ level: level - 1, index: 2 * index });
    const hash = nodeHash(left, await this.#subtree({ level: level - 1, index: 2 * index + 1 }));
    if (level >= KEPT_LEVEL) this.#kept.set(name, hash);
    return hash;
  }

  #fromHashes({ level, index }: Place, hashes: ReadonlyMap<number, string>): string {
    const child = (side: number): string =>
      this.#fromHashes({ level: level - 1, index: 2 * index + side }, hashes);
    const known = hashes.size < BLOCK ? this.#kept.get(`${level} ${index}`) : undefined;
    return (
      known ??
      (level === 0 ? leafHash(hashes.get(index + this.head.first_seq) ?? null) : nodeHash(child(0), child(1)))
    );
  }

  async #hashes(index: number): Promise<Map<number, string>> {
    if (this.#block?.index !== index) {
      const after = this.head.first_seq - 1 + index * BLOCK;
      const found = await this.#trail.reader.hashes({
        chain: this.head.chain,
        after,
        through: after + BLOCK,
      });
      this.#block = { index, hashes: new Map(found.map(({ seq, hash }) => [seq, hash])) };
    }
    return this.#block.hashes;
  }
}

/** Checks the chain's records that no signer has checked yet. */
export async function checkedTree(
  trail: Trail,
  chain: string,
  refused: string,
): Promise<ChainTree | undefined> {
  const { chains } = await checkHeads(trail, refused, { chains: new Set([CONTROL_CHAIN, chain]) });
  const checked = chains.find(({ head }) => head.chain === chain);
  return checked && new ChainTree(trail, checked);
}

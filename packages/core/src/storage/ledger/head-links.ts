import type { Head } from "../../format/chains.ts";
import type { StoreReader } from "../../ports/reader.ts";

const EVERY_MS = 30_000;
/** So that a chain that is idle stays named after older links have been pruned. */
const ALL_EVERY_MS = 12 * 3_600_000;
/** Keeps one record well within a record's size. */
const HEADS_PER_RECORD = 200;

/** Says when a writer should seal where the other chains end, which is what makes a cut among them show. */
export class HeadLinks {
  readonly #reader: StoreReader;
  readonly #sealed: Map<string, number> = new Map();
  #lastAt: number = Date.now();
  #allAt: number = 0;

  constructor(reader: StoreReader) {
    this.#reader = reader;
  }

  get isDue(): boolean {
    return Math.abs(Date.now() - this.#lastAt) >= EVERY_MS;
  }

  /** The heads that have moved since the last time, a list for each record. */
  async read(ownChain: string): Promise<Head[][]> {
    if (Math.abs(Date.now() - this.#allAt) >= ALL_EVERY_MS) {
      this.#sealed.clear();
      this.#allAt = Date.now();
    }
    const heads = (await this.#reader.chains()).flatMap(({ chain, last_seq: seq, hash }) =>
      hash?.length !== 64 || chain === ownChain || this.#sealed.get(chain) === seq
        ? []
        : { chain, hash, seq },
    );
    return Array.from({ length: Math.ceil(heads.length / HEADS_PER_RECORD) }, (_, index) =>
      heads.slice(index * HEADS_PER_RECORD, (index + 1) * HEADS_PER_RECORD),
    );
  }

  confirm(heads: readonly Head[]): void {
    this.#lastAt = Date.now();
    for (const { chain, seq } of heads) this.#sealed.set(chain, seq);
  }
}

import type { StoreReader } from "../ports/reader.ts";
import { type Next, WIDEST_READ } from "../trail/follow.ts";
import type { Skip } from "./options.ts";

export type Loss = Omit<Skip, "name">;

/**
 * What an unfiltered read passed without finding a record. A removal leaves a stub and a control record that is
 * forwarded in its turn, so only a number with no stub is `missing`.
 */
export async function findHoles(reader: StoreReader, { records, passed }: Next): Promise<Loss[]> {
  const holes: Loss[] = [];
  for (const { extent, after, through } of passed) {
    const { chain } = extent;
    const note = (reason: Loss["reason"], first_seq: number, last_seq: number): void => {
      if (first_seq <= last_seq)
        holes.push({ reason, chain, first_seq, last_seq, count: last_seq - first_seq + 1 });
    };
    // A new forwarder starts at the oldest record that is left, and has lost nothing.
    if (after > 0) note("pruned", after + 1, extent.first_seq - 1);
    let last = Math.max(after, extent.first_seq - 1);
    if (through - last === records.filter((record) => record.chain === chain).length) continue;
    for (let from = last; from < through; from += WIDEST_READ) {
      for (const { seq } of await reader.hashes({
        chain,
        after: from,
        through: Math.min(from + WIDEST_READ, through),
      })) {
        note("missing", last + 1, seq - 1);
        last = seq;
      }
    }
    note("missing", last + 1, through);
  }
  return holes;
}

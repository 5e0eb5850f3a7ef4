import { type StubLine, stubLine } from "../encode/formats.ts";
import type { StoreReader } from "../ports/reader.ts";
import { type Next, WIDEST_READ } from "../trail/follow.ts";
import type { Skip } from "./options.ts";

export type Loss = Omit<Skip, "name">;

/**
 * Accounts for the numbers that an unfiltered read passed without finding a record. A removal leaves a stub and a
 * control record that is forwarded in its turn, so only a number with no stub is `missing`.
 */
export async function findHoles(
  reader: StoreReader,
  { records, passed }: Next,
  onStubs?: (stubs: StubLine[]) => Promise<unknown>,
): Promise<Loss[]> {
  const holes: Loss[] = [];
  for (const { extent, after, through } of passed) {
    const { chain } = extent;
    const found = new Set(records.filter((record) => record.chain === chain).map(({ seq }) => seq));
    if (found.size === through - after) continue;
    const note = (reason: Loss["reason"], first_seq: number, last_seq: number): void => {
      if (first_seq <= last_seq)
        holes.push({ reason, chain, first_seq, last_seq, count: last_seq - first_seq + 1 });
    };
    // A new forwarder starts at the oldest record that is left, and has lost nothing.
    if (after > 0) note("pruned", after + 1, extent.first_seq - 1);
    let last = Math.max(after, extent.first_seq - 1);
    for (let from = onStubs ? after : last; from < through; from += WIDEST_READ) {
      const hashes = await reader.hashes({
        chain,
        after: from,
        through: Math.min(from + WIDEST_READ, through),
      });
      for (const { seq } of hashes) {
        note("missing", last + 1, seq - 1);
        last = Math.max(last, seq);
      }
      const stubs = hashes.filter(({ seq }) => !found.has(seq));
      if (stubs.length > 0) await onStubs?.(stubs.map((stub) => stubLine(chain, stub)));
    }
    note("missing", last + 1, through);
  }
  return holes;
}

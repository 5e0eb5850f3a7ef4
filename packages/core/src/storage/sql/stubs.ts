import { bySeq } from "../../base/ranges.ts";
import type { Stub } from "../../format/entry.ts";
import type { ChainRange } from "../../ports/reader.ts";
import type { Dialect, Insert, Sql } from "./driver.ts";

// Stubs are packed, a row for each 256 numbers of a chain, since a row of its own would cost each one more than its hash.
const BLOCK_SEQS = 256;
/** A byte for the place in the block, and the hash. */
const STUB_DIGITS = 66;

export const NO_HASH = "0".repeat(64);

export function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK_SEQS);
}

export function firstOfBlock(block: number): number {
  return block * BLOCK_SEQS;
}

/** The range widened to whole blocks. */
export function wholeBlocks({ chain, after, through }: ChainRange): ChainRange {
  return {
    chain,
    after: firstOfBlock(blockOf(after + 1)) - 1,
    through: firstOfBlock(blockOf(through) + 1) - 1,
  };
}

export async function readStubs(
  { all }: Sql,
  { table, hex, anyCaseHex = hex }: Dialect,
  { chain, after, through }: ChainRange,
): Promise<Stub[]> {
  const blocks = await all<{ block: number; hashes: string | null }>(
    `SELECT block, ${anyCaseHex("hashes")} AS hashes FROM ${table("stubs")}
     WHERE chain = ? AND block BETWEEN ? AND ? ORDER BY block`,
    [chain, blockOf(after + 1), blockOf(through)],
  );
  const stubs: Stub[] = [];
  for (const { block, hashes: digits } of blocks) {
    // What an edit has left of a stub is none, and its record is reported as missing.
    const hashes = digits?.toLowerCase() ?? "";
    for (let at = 0; at + STUB_DIGITS <= hashes.length; at += STUB_DIGITS) {
      const seq = firstOfBlock(block) + Number.parseInt(hashes.slice(at, at + 2), 16);
      if (seq > after && seq <= through) stubs.push({ seq, hash: hashes.slice(at + 2, at + STUB_DIGITS) });
    }
  }
  return stubs.sort(bySeq);
}

/** Replaces the blocks that these stubs lie in, so they must be all of those blocks' stubs. */
export function stubInsert(chain: string, stubs: readonly Stub[]): Insert {
  const blocks = new Map<number, string>();
  for (const { seq, hash } of stubs.toSorted(bySeq)) {
    const place = (seq % BLOCK_SEQS).toString(16).padStart(2, "0");
    blocks.set(blockOf(seq), (blocks.get(blockOf(seq)) ?? "") + place + hash);
  }
  return {
    table: "stubs",
    columns: { chain: "text", block: "int64", hashes: "bytes" },
    rows: [...blocks].map(([block, hashes]) => ({ chain, block, hashes })),
    onConflict: "ON CONFLICT (chain, block) DO UPDATE SET hashes = excluded.hashes",
  };
}

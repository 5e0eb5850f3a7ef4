import type { ChainExtent, StoreReader } from "../ports/reader.ts";

/**
 * After a failover or a restore, a chain has other records under numbers that a reader has passed. So a position
 * keeps the hashes of earlier records too, one to two strides back, and falls back to the newest that still holds.
 */
const STRIDES = [8, 64, 512, 4096, 32_768, 262_144, 2_097_152];
export const MARKS: number = STRIDES.length;
/** In hex digits. The hashes only tell two histories apart, and prove nothing. */
export const MARK_LENGTH = 12;
export const UNKNOWN_MARK: string = "0".repeat(MARK_LENGTH);

/** How far a reader has come in one chain. */
export interface Position {
  seq: number;
  /** The hash of that record, or its start. `null` if it is not known. */
  hash: string | null;
  /** The starts of earlier records' hashes, one for each stride. */
  earlier?: string[];
}

/** By chain. A chain that is absent is yet to be read from its start. */
export type Positions = ReadonlyMap<string, Position>;

function markedSeqs(seq: number): number[] {
  return STRIDES.map((stride) => Math.max(Math.floor(seq / stride) - 1, 0) * stride);
}

export function markOf(hash: string | null | undefined): string {
  return hash && /^[\da-f]{12}/.test(hash) ? hash.slice(0, MARK_LENGTH) : UNKNOWN_MARK;
}

async function readMark(reader: StoreReader, chain: string, seq: number): Promise<string> {
  const [found] = seq > 0 ? await reader.hashes({ chain, after: seq - 1, through: seq }) : [];
  return markOf(found?.hash);
}

function markAt(reader: StoreReader, extent: ChainExtent, seq: number): Promise<string> | string {
  return seq === extent.last_seq ? markOf(extent.hash) : readMark(reader, extent.chain, seq);
}

/** Whether the chain still has the last record that it had. If so, nothing before that has changed. */
export async function stillEndsAsRead(reader: StoreReader, extent: ChainExtent): Promise<boolean> {
  return (await readMark(reader, extent.chain, extent.last_seq)) === markOf(extent.hash);
}

/** `from` is a position that still holds, whose marks need not be read again. */
export async function positionAt(
  reader: StoreReader,
  extent: ChainExtent,
  seq: number,
  from?: Position,
): Promise<Position> {
  const known = markedSeqs(from?.seq ?? 0);
  const hash = await markAt(reader, extent, seq);
  const earlier: string[] = [];
  // In turn: on SQLite, each read that overlaps another takes a thread of its own, and 40 MB.
  for (const [index, marked] of markedSeqs(seq).entries())
    earlier.push(
      (marked === known[index] && from?.earlier?.[index]) || (await markAt(reader, extent, marked)),
    );
  return { seq, hash, earlier };
}

/** The position itself if it still holds, or else the newest earlier one that does. */
export async function locate(
  reader: StoreReader,
  extent: ChainExtent,
  position: Position = { seq: 0, hash: null },
): Promise<Position> {
  const holds = async (seq: number, mark: string): Promise<boolean> => {
    // Nothing up to it is left to be missed.
    if (seq < extent.first_seq) return true;
    return seq <= extent.last_seq && mark !== UNKNOWN_MARK && mark === (await markAt(reader, extent, seq));
  };
  const mark = markOf(position.hash);
  if (mark === UNKNOWN_MARK ? position.seq <= extent.last_seq : await holds(position.seq, mark))
    return position;
  for (const [index, seq] of markedSeqs(position.seq).entries())
    if (await holds(seq, markOf(position.earlier?.[index]))) return positionAt(reader, extent, seq);
  return { seq: 0, hash: null };
}

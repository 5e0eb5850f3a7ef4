import { hash } from "node:crypto";
import { bisect } from "../base/ranges.ts";

// The Merkle tree of RFC 6962, over the hashes of a chain's records. Leaves count from 0. All hashes are hex.

/** The entry of a record that is missing, or has no hash. */
export const NO_HASH = "0".repeat(64);
export const HASH_PATTERN = /^[0-9a-f]{64}$/;

/** The complete subtree over the leaves from `index * 2 ** level` on. */
export interface Place {
  level: number;
  index: number;
}

export interface Subtree extends Place {
  hash: string;
}

const leafBytes = Buffer.alloc(33, 0);
const nodeBytes = Buffer.alloc(65, 1);

/** What stands for a record with this hash, in its tree and in its stub. */
export function entryOf(recordHash: string | null): string {
  return recordHash !== null && HASH_PATTERN.test(recordHash) ? recordHash : NO_HASH;
}

export function leafHash(entry: string | null): string {
  leafBytes.write(entryOf(entry), 1, "hex");
  return hash("sha256", leafBytes);
}

export function nodeHash(left: string, right: string): string {
  nodeBytes.write(left, 1, "hex");
  nodeBytes.write(right, 33, "hex");
  return hash("sha256", nodeBytes);
}

/** The fewest complete subtrees that cover the leaves with `start <= index < end`, left to right. */
export function cover(start: number, end: number): Place[] {
  const places: Place[] = [];
  while (start < end) {
    let level = 0;
    while (start % 2 ** (level + 1) === 0 && start + 2 ** (level + 1) <= end) level++;
    places.push({ level, index: start / 2 ** level });
    start += 2 ** level;
  }
  return places;
}

/** The root of a tree, from the subtrees that cover it. */
export function rootOf(subtrees: readonly string[]): string {
  return subtrees.reduceRight((right, left) => nodeHash(left, right));
}

/** The `digest` of an `audit.removed`. */
export function removalDigest(hashes: readonly string[]): string {
  return hash("sha256", hashes.join(""));
}

export interface ForestOptions {
  /** Ascending sizes of the tree whose roots will be asked for, besides the last. */
  sizes: readonly number[];
  /** Subtrees of this level are not joined. */
  topLevel?: number;
  /** Hears of each subtree that is given or made. */
  onSubtree?(level: number, index: number, hash: string): void;
}

/** Builds a tree from leaves and subtrees in any order. It joins siblings at once, and so stays small. */
export class Forest {
  readonly #levels: Map<number, string>[] = [];
  readonly #options: ForestOptions;

  constructor(options: ForestOptions) {
    this.#options = options;
  }

  add(level: number, index: number, hash: string): void {
    const { topLevel, onSubtree } = this.#options;
    onSubtree?.(level, index, hash);
    const nodes = this.#level(level);
    const left = index - (index % 2);
    const sibling = level === topLevel ? undefined : nodes.get(index === left ? left + 1 : left);
    if (sibling === undefined) return void nodes.set(index, hash);
    nodes.delete(left + 1);
    if (!this.#isWanted(level, left)) nodes.delete(left);
    else if (index === left) nodes.set(left, hash);
    this.add(level + 1, left / 2, index === left ? nodeHash(hash, sibling) : nodeHash(sibling, hash));
  }

  /** `hashes` are those of `cover(start, end)`. */
  addCover(start: number, end: number, hashes: readonly string[]): void {
    for (const [at, { level, index }] of cover(start, end).entries()) {
      const hash = hashes[at];
      if (hash !== undefined) this.add(level, index, hash);
    }
  }

  /** For leaves whose records are missing. */
  addEmpty(start: number, end: number): void {
    if (start >= end) return;
    const empty = [leafHash(null)];
    for (const { level, index } of cover(start, end)) {
      while (empty.length <= level) empty.push(nodeHash(empty.at(-1) as string, empty.at(-1) as string));
      this.add(level, index, empty[level] as string);
    }
  }

  subtrees(): Subtree[] {
    return this.#levels.flatMap((nodes, level) =>
      [...nodes].map(([index, hash]) => ({ level, index, hash })),
    );
  }

  /** The subtrees that cover the first `size` leaves, if all are known. */
  prefix(size: number): string[] | undefined {
    const hashes = cover(0, size).map(({ level, index }) => this.#levels[level]?.get(index));
    return size > 0 && hashes.every((hash) => hash !== undefined) ? hashes : undefined;
  }

  root(size: number): string | undefined {
    const subtrees = this.prefix(size);
    return subtrees && rootOf(subtrees);
  }

  #level(level: number): Map<number, string> {
    this.#levels[level] ??= new Map();
    return this.#levels[level];
  }

  /** A left child is part of the cover of each size that ends inside its sibling. */
  #isWanted(level: number, left: number): boolean {
    const { sizes } = this.#options;
    const middle = (left + 1) * 2 ** level;
    const size = sizes[bisect(sizes, (one) => one >= middle)];
    return size !== undefined && size < middle + 2 ** level;
  }
}

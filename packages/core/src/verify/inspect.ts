import type { Entry, Stub } from "../format/entry.ts";
import type { Keyring, Secrets } from "../format/keys.ts";
import type { Subtree } from "../format/merkle.ts";
import { findSealFault, type SealFault } from "../format/seal.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";
import { markOf } from "./findings.ts";

/** Pages give their part of a tree in subtrees of up to 64 leaves, which is what a signer caches. */
export const BLOCK_LEVEL = 6;

/** What a record shows on its own, and all that the walk along its chain needs of it. It can cross threads. */
export interface Inspected extends Pick<Entry, "chain" | "seq" | "prev_hash" | "hash" | "key_id"> {
  /** An unknown key is no fault here: it may prove to be a retired one. */
  fault: SealFault | undefined;
  /** Parts that were sealed, and are gone. */
  absent: ErasablePart[] | undefined;
  /** The envelope of a system record. */
  system: string | undefined;
  /** What is wrong with a row's derived columns. */
  edit: string | undefined;
  /** With a fault or an edit: a hash of the record as it was found. */
  mark: string | undefined;
  /** How many plain records were left out just before this one. They link it to the one before them. */
  skipped: number;
  /** How many stubs were left out among those. */
  skippedStubs: number;
  /** It was found under a checked root, so its key does not matter. */
  isProven?: boolean;
}

export interface ChainStub extends Stub {
  chain: string;
}

/** A tree that starts at the record `first_seq`, and the ascending sizes at which its root is wanted. */
export interface TreePlan {
  first_seq: number;
  sizes: number[];
}

/** What another thread needs to inspect the pages of one chain. */
export interface InspectorSettings {
  secrets: Secrets | undefined;
  trees: TreePlan[];
  /** The records whose hashes the walk wants to see. */
  wanted: number[] | "all";
}

export interface InspectedPage {
  /** In the order of `seq`. */
  items: (Inspected | Stub)[];
  /** The stubs that were left out of `items`, with their hashes joined. */
  skipped: { seqs: number[]; hashes: string };
  /** For each of the trees. */
  subtrees: Subtree[][];
}

export function inspect(entry: Entry, keys: Keyring | undefined, kind: unknown, edit?: string): Inspected {
  const { chain, seq, prev_hash, hash, key_id } = entry;
  const isWhole = !isAbsent(entry, "actor") && !isAbsent(entry, "content");
  const fault = findSealFault(entry, keys?.find(key_id) && keys) ?? findLooseEnd(entry);
  return {
    chain,
    seq,
    prev_hash,
    hash,
    key_id,
    fault,
    absent: isWhole ? undefined : ERASABLE_PARTS.filter((part) => isAbsent(entry, part)),
    system: kind === "system" ? entry.envelope : undefined,
    edit,
    mark:
      fault || edit
        ? markOf(hash, prev_hash, entry.mac, entry.envelope, entry.actor, entry.content, edit)
        : undefined,
    skipped: 0,
    skippedStubs: 0,
  };
}

function isAbsent(entry: Entry, part: ErasablePart): boolean {
  return entry[part] === null && Boolean(entry[`${part}_digest`]);
}

/** What no writer of ours leaves, and the hash does not cover. */
function findLooseEnd(entry: Entry): SealFault | undefined {
  if (!(entry.seq >= 1)) return { reason: "edited", message: "has a number that no record can have" };
  for (const part of ERASABLE_PARTS) {
    if (entry[part] !== null) continue;
    const digest = entry[`${part}_digest`];
    if (digest === "" || (digest === null && entry[`${part}_salt`] !== null)) {
      return {
        reason: "edited",
        message: `was sealed without ${part} fields, but has a salt or digest for them`,
      };
    }
  }
  return undefined;
}

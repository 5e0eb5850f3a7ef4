import { createHash, type Hash } from "node:crypto";
import type { Json } from "../record/record.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Entry } from "./entry.ts";

// The lines of a proof export, besides its records. docs/internals/format.md specifies them.

/** It completes "The checkpoint of ...". */
export const NO_ROOTS =
  "is from 0.1.0 and has no roots, so no proof can be held against it. Leave it out. To carry its word over, take a " +
  "new checkpoint and a whole export, run `sealtrail verify --file EXPORT --checkpoint OLD --checkpoint NEW`, and " +
  "use the new one for proofs from then on.";

export interface ProofStart {
  proof: 2;
  checkpoint: Checkpoint;
}

/** Records that are not shown, as the complete subtrees that cover them. */
export interface Omission {
  chain: string;
  from: number;
  through: number;
  subtrees: string[];
}

export interface Statement {
  statement: 2;
  /** The checkpoint's signature. */
  checkpoint: string;
  filter: Json;
  records: number;
  digest: string;
  /** How many matching records are not shown, for a fault that was acknowledged. Absent for none. */
  left_out?: number;
  /** How far each chain is pruned. */
  pruned: { chain: string; seq: number }[];
  signature: string;
}

/** Covers which records a proof shows, and which of their parts. */
export class ShownDigest {
  records: number = 0;
  readonly #hash: Hash = createHash("sha256");

  add(hash: Entry["hash"], absent: readonly string[] = []): void {
    this.records++;
    this.#hash.update(`${[hash, ...absent].join(" ")}\n`);
  }

  finish(): string {
    return this.#hash.digest("hex");
  }
}

import { createHash, type Hash } from "node:crypto";
import type { Json } from "../record/record.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Entry } from "./entry.ts";

// The lines of a proof export, besides its records. docs/internals/format.md specifies them.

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

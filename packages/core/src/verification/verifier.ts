import type { Envelope } from "../record/record.ts";
import { chainType } from "../seal/chains.ts";
import { type Checkpoint, isSignedBy, readCheckpoint, readPublicKey } from "../seal/checkpoint.ts";
import type { Entry } from "../seal/entry.ts";
import { GENERATED_KEY_NOTE, type Keyring, unknownKeyMessage } from "../seal/keys.ts";
import { ChainWalk, type WalkContext } from "./chain-walk.ts";
import { Findings, type Verification } from "./report.ts";

export interface VerifyOptions {
  /** A checkpoint, or its JSON text. With one, a cut-off end and a rollback show too. */
  checkpoint?: Checkpoint | string;
  /** PEM. It checks the checkpoint, and then no secret is needed. */
  publicKey?: string;
  signal?: AbortSignal;
  /** Hears the number of records checked so far. */
  onProgress?(checked: number): void;
}

/** Checks records from any source against the keys, a checkpoint, or both. */
export class Verifier {
  readonly findings: Findings = new Findings();
  checked: number = 0;
  readonly #context: WalkContext;
  readonly #walks: Map<string, ChainWalk> = new Map();
  /** Only if its signature holds. */
  readonly #checkpoint: Checkpoint | undefined;
  #storeId: string | null | undefined;

  constructor(keys: Keyring | undefined, options: VerifyOptions, complete: boolean) {
    this.#context = {
      findings: this.findings,
      keys,
      complete,
      // Each run that wrote to a write-only sink is a store of its own.
      isSameStore: (chain, storeId) => chainType(chain) === "run" || this.isSameStore(storeId),
    };
    this.#checkpoint = this.#checkSignature(options, keys);
    this.#storeId = this.#checkpoint?.store_id;
  }

  isSameStore(storeId: string | null): boolean {
    this.#storeId ??= storeId;
    return storeId === this.#storeId;
  }

  walk(chain: string): ChainWalk {
    let walk = this.#walks.get(chain);
    if (!walk) {
      const signed = this.#checkpoint?.heads.find((head) => head.chain === chain);
      walk = new ChainWalk(this.#context, chain, signed);
      this.#walks.set(chain, walk);
    }
    return walk;
  }

  /** Says whether the entry's own seal holds. */
  add(entry: Entry, envelope: Envelope | undefined): boolean {
    this.checked++;
    return this.walk(entry.chain).add(entry, envelope);
  }

  chainsWithAbsentParts(): string[] {
    return [...this.#walks].filter(([, walk]) => walk.hasAbsentParts).map(([chain]) => chain);
  }

  finish(): Verification {
    const { findings, checked } = this;
    const { keys, complete } = this.#context;
    for (const { chain } of this.#checkpoint?.heads ?? []) this.walk(chain);
    const chains = [...this.#walks.values()].map((walk) => walk.finish());
    if (checked === 0) findings.add("", 0, "nothing_checked", "There were no records to check.");
    if (findings.count === 0 && !keys && !chains.some(({ vouched_through }) => vouched_through > 0)) {
      const message =
        "Nothing vouches for these records. Give the secret key, or a checkpoint and the public key.";
      findings.add("", 0, "unvouched", message);
    }
    const notes = [
      !complete && "Each record was checked on its own. Completeness was not checked.",
      complete && !this.#checkpoint && "Without a checkpoint, a cut-off end or a rollback would not show.",
      !keys && "Without the secret key, records after the checkpoint are checked only for their links.",
      keys?.secrets().generated && GENERATED_KEY_NOTE,
    ];
    return {
      ok: findings.count === 0,
      checked,
      problems: findings.problems,
      problem_count: findings.count,
      completeness_checked: complete,
      chains,
      gaps: findings.gaps,
      unstopped_runs: complete ? [...findings.runs.values()] : [],
      notes: notes.filter((note) => typeof note === "string"),
    };
  }

  #checkSignature(
    { checkpoint: given, publicKey }: VerifyOptions,
    keys: Keyring | undefined,
  ): Checkpoint | undefined {
    if (given === undefined) return undefined;
    const checkpoint = readCheckpoint(given);
    const pem = publicKey ?? keys?.find(checkpoint.key_id)?.publicKey();
    if (pem === undefined) {
      this.findings.add("", 0, "unknown_key", `The checkpoint is ${unknownKeyMessage(checkpoint.key_id)}.`);
    } else if (!isSignedBy(checkpoint, readPublicKey(pem))) {
      this.findings.add(
        "",
        0,
        "bad_checkpoint",
        "The checkpoint was changed, or was signed with another key.",
      );
    } else {
      return checkpoint;
    }
    return undefined;
  }
}
